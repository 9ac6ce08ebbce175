// Registering operators and classes, and autograd functions. A registration is
// compiled, since it may be all that instantiates a launcher.
#pragma once
#include "streams.h"

namespace c10 {
enum class DispatchKey {
  CPU,
  CUDA,
  Meta,
  Autograd,
  AutogradCUDA,
  Autocast,
  AutocastCUDA,
  CompositeExplicitAutograd,
  CompositeImplicitAutograd
};

struct IValue {
  IValue(WARPLINT_ANY);
  template <class T> IValue &operator=(const T &);
  template <class T> T to() const;
  at::Tensor toTensor() const;
  int64_t toInt() const;
  double toDouble() const;
  bool toBool() const, isNone() const;
  ScalarType toScalarType() const;
  List<int64_t> toIntList() const;
  std::vector<int64_t> toIntVector() const;
};
} // namespace c10

namespace at {
enum class Tag { needs_fixed_stride_order, flexible_layout, pt2_compliant_tag };
}

namespace torch {
struct Library {
  Library &def(WARPLINT_ANYTHING), &impl(WARPLINT_ANYTHING),
      &set_python_module(WARPLINT_ANYTHING);
};
template <class... Parameters>::warplint_torch::Any init();
struct CustomClassHolder : intrusive_ptr_target {};
template <class T> struct class_ {
  class_(WARPLINT_ANYTHING);
  class_ &def(WARPLINT_ANYTHING), &def_static(WARPLINT_ANYTHING),
      &def_readwrite(WARPLINT_ANYTHING), &def_pickle(WARPLINT_ANYTHING);
};
struct RegisterOperators {
  RegisterOperators(WARPLINT_ANYTHING);
  RegisterOperators &&op(WARPLINT_ANYTHING);
};

namespace autograd {
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;

struct AutogradContext {
  struct {
    IValue &operator[](const std::string &);
  } saved_data;
  void save_for_backward(variable_list), mark_dirty(variable_list),
      mark_non_differentiable(variable_list), set_materialize_grads(bool);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};

template <class Derived> struct Function {
  template <class... Arguments> static auto apply(Arguments &&...arguments) {
    (void)&Derived::backward;
    return Derived::forward(new AutogradContext, arguments...);
  }
};
} // namespace autograd
} // namespace torch

#define TORCH_LIBRARY(name, library)                                           \
  void C10_ANONYMOUS_VARIABLE(warplint_register)(::torch::Library & library)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, library) TORCH_LIBRARY(name, library)
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
