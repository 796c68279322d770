// Prints the page, shape and box of each seal in an image or a PDF.

#include <iostream>
#include <redseal/extract.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: list-seals FILE\n";
    return 2;
  }
  try {
    for (const redseal::PageResult& page : redseal::extract(argv[1])) {
      for (const redseal::Seal& seal : page.seals) {
        std::cout << "page " << page.page << ": " << name(seal.shape) << ' ' << seal.box << '\n';
      }
    }
  } catch (const redseal::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
