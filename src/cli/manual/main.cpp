// Writes the man page, the completions and options.md into the directory that it is given.
#include <fstream>
#include <iostream>
#include <utility>

#include "cli/manual/manual.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: make_manual DIRECTORY VERSION\n";
    return 2;
  }
  for (const auto& [name, text] : {std::pair{"/tfidf.1", tfidf::man_page(argv[2])},
                                   {"/options.md", tfidf::markdown_page()},
                                   {"/tfidf.bash", tfidf::bash_completion()},
                                   {"/_tfidf", tfidf::zsh_completion()}}) {
    const std::string path = std::string(argv[1]) + name;
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush)) {
      std::cerr << path << ": cannot write\n";
      return 1;
    }
  }
}
