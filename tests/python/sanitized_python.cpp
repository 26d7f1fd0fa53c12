// Python's interpreter, linked with the sanitizers, whose runtime must be there before any module.
#include <Python.h>

int main(int argc, char** argv) {
  return Py_BytesMain(argc, argv);
}
