// A skipped template's reason is the error that stopped its instantiation.
// RUN: warplint --headers builtin --format json %s | grep '"reason"' | FileCheck %s

#include <framework/tensor.h>

// CHECK: does not compile: use of undeclared identifier 'DISPATCH' (broken-use.cu:[[@LINE+4]]); not found: 'framework/tensor.h'
template <class T> __global__ void direct(T *p) { *p = 0; }
void run_direct(void *p) {
  unrelated();
  DISPATCH([&] {
    direct<scalar_t><<<1, 32>>>((scalar_t *)p);
  });
}

// CHECK-NEXT: does not compile: use of undeclared identifier 'fw' (broken-use.cu:[[@LINE+4]])
template <class T> __global__ void behind_macro(T *p) { *p = 0; }
#define LAUNCH(T) behind_macro<T><<<1, 32>>>(nullptr)
template <class T> void launcher() { LAUNCH(T); }
template void launcher<fw::Half>();

// CHECK-NEXT: does not compile: use of undeclared identifier 'make_buffer' (broken-use.cu:[[@LINE+3]])
template <class T> __global__ void deduced(T *p) { *p = 0; }
void run_deduced() {
  auto *buffer = make_buffer();
  deduced<<<1, 32>>>(buffer);
}

// No error lies near a use of this one.
// CHECK-NEXT: "nothing that compiles instantiates this template
template <class T> __global__ void unused(T *p) { *p = 0; }
template <class T> void never_called() { unused<T><<<1, 32>>>(nullptr); }
