#pragma once

#include <sys/stat.h>

namespace tfidf {

/// Gives a new file the owner, group, mode and ACL of the file at `old_path`, which it will
/// replace. Whatever cannot be kept narrows the access, and never widens it.
void copy_access(const char* old_path, const struct stat& old, int descriptor);

}  // namespace tfidf
