// What the kernels of random_bugs.py are written in, for the native run. It is
// a sanitizer that compares all pairs of accesses, and shares no code with
// warplint.
#pragma once

struct word {
  unsigned value = 0;
  /// The rule and line of an undefined value that it depends on, if any.
  const char *undefined = nullptr;
  int line = 0;

  word(unsigned value = 0) : value(value) {}
};
word operator+(word a, word b);

struct Index3 {
  int x, y, z;
};
extern Index3 threadIdx, blockIdx, blockDim;

struct Place {
  int array;
  long offset;
  /// Of a row; 0 once the place is an element.
  int columns = 0;
  bool leaves_row = false;

  Place operator[](long index) const;
};
enum { S, M, D, Own, Out, Io, In, NumArrays };

void declare(int size, int rows, int columns);
word read(Place at, int line);
void write(Place at, word value, int line, int count = 1);
void add(Place at, word value, int line);
word shuffle(unsigned mask, word value, int distance, int line);
void __syncthreads();
void __syncwarp();

using Kernel = void(const int *table, int a, int n);
/// Prints "bug RULE LINE" for each that happens, after "run FIRST_LINE".
void launch(Kernel *kernel, int first_line, int blocks, Index3 block, int dynamic_words, int a, int n);

#define KERNEL(name) void name(const int *table, int a, int n)
#define ARRAYS(size, rows, columns)                                            \
  declare(size, rows, columns);                                                \
  const Place s{S}, m{M, 0, columns}, d{D}, own{Own}, out{Out}, io{Io}, in{In};
#define READ(place) read(place, __LINE__)
#define WRITE(place, value) write(place, value, __LINE__)
#define ADD(place, value) add(place, value, __LINE__)
#define WRITE4(place, value) write(place, value, __LINE__, 4)
#define SHUFFLE(mask, value, distance) shuffle(mask, value, distance, __LINE__)
