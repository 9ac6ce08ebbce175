// Each dispatch macro instantiates its own types, and no others.
// RUN: %signatures %s | FileCheck %s --match-full-lines --implicit-check-not='{{.}}'

#include <ATen/Dispatch.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/ops/empty.h>

template <int Form, class... T> __global__ void k() {}

void run(const at::Tensor &t) {
  // CHECK:      k<1, c10::complex<c10::Half>> 32
  // CHECK-NEXT: k<1, c10::complex<double>> 32
  // CHECK-NEXT: k<1, c10::complex<float>> 32
  // CHECK-NEXT: k<1, double> 32
  // CHECK-NEXT: k<1, float> 32
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(at::kComplexHalf, t.scalar_type(), "", [&] {
    k<1, scalar_t><<<1, 32>>>();
  });
  // CHECK-NEXT: k<2, c10::BFloat16, int> 32
  // CHECK-NEXT: k<2, c10::BFloat16, long> 32
  // CHECK-NEXT: k<2, c10::Half, int> 32
  // CHECK-NEXT: k<2, c10::Half, long> 32
  AT_DISPATCH_REDUCED_FLOATING_TYPES(t.type(), "", ([&] {
    AT_DISPATCH_INDEX_TYPES(t.scalar_type(), "", [&] { k<2, scalar_t, index_t><<<1, 32>>>(); });
  }));
  // CHECK-NEXT: k<3, bool, bool> 32
  // CHECK-NEXT: k<3, int, long> 32
  // CHECK-NEXT: k<3, long, long> 32
  // CHECK-NEXT: k<3, short, long> 32
  // CHECK-NEXT: k<3, signed char, long> 32
  // CHECK-NEXT: k<3, unsigned char, long> 32
  AT_DISPATCH_INTEGRAL_TYPES_AND(at::kBool, t.scalar_type(), "", [&] {
    k<3, scalar_t, at::acc_type<scalar_t, true>><<<1, 32>>>();
  });
  // CHECK-NEXT: k<4, c10::Float8_e5m2, float> 32
  // CHECK-NEXT: k<4, unsigned int, unsigned int> 32
  AT_DISPATCH_V2(t.scalar_type(), "", AT_WRAP([&] {
    k<4, scalar_t, at::opmath_type<scalar_t>><<<1, 32>>>();
  }), at::kFloat8_e5m2, at::kUInt32);
}
