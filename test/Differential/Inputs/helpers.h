// What random kernels call, in both builds. DEVICE is `__device__` or nothing.

template <int N> DEVICE int wrap(int Value) { return Value % N; }
template <typename T> DEVICE T clamp(T Value, T Low, T High) { return min(max(Value, Low), High); }
DEVICE inline void advance(int &Value, int By) { Value += By; }
DEVICE inline int &either(bool First, int &A, int &B) { return First ? A : B; }
