#include "output/io/file_access.hpp"

#include <endian.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string>

namespace tfidf {
namespace {

constexpr const char* acl_attribute = "system.posix_acl_access";

void revoke_owning_group(std::string& acl) {
  posix_acl_xattr_entry entry{};
  for (std::size_t at = sizeof(posix_acl_xattr_header); at + sizeof entry <= acl.size();
       at += sizeof entry) {
    std::memcpy(&entry, &acl[at], sizeof entry);
    if (le16toh(entry.e_tag) == ACL_GROUP_OBJ) entry.e_perm = 0;
    std::memcpy(&acl[at], &entry, sizeof entry);
  }
}

bool means_no_acl(int error) {
  return error == ENODATA || error == ENOTSUP;
}

}  // namespace

void copy_access(const char* old_path, const struct stat& old, int descriptor) {
  // If the new file cannot have the old file's group, the group that it does have gets no access.
  const bool group_kept = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                          fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  std::string acl(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(old_path, acl_attribute, acl.data(), acl.size());
  if (size >= 0) {
    acl.resize(size);
    if (!group_kept) revoke_owning_group(acl);
    // This sets the mode too. The mode alone would give the group the rights of the ACL's mask.
    if (fsetxattr(descriptor, acl_attribute, acl.data(), acl.size(), 0) == 0) return;
  } else if (means_no_acl(errno)) {
    // The new file may have inherited an ACL from its directory.
    if (fremovexattr(descriptor, acl_attribute) == 0 || means_no_acl(errno)) {
      fchmod(descriptor, old.st_mode & (group_kept ? 0777 : 0707));
      return;
    }
  }
  fchmod(descriptor, old.st_mode & S_IRWXU);
}

}  // namespace tfidf
