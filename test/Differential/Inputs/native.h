// Lets a generated kernel run on the CPU, one thread at a time, and records what
// each thread does. It includes nothing, so that kernels compile quickly.

struct Extents {
  unsigned x, y, z;
};
extern Extents threadIdx, blockIdx, blockDim, gridDim;

using Kernel = void (*)(int a, int b, int limit);
/// Runs every thread, and prints the figures of each line.
void launch(Kernel Body, int FirstLine, Extents Grid, Extents Block, int A, int B, int Limit);

/// Records the way that the thread goes, and returns it.
int branch(int Way, int Line = __builtin_LINE());

/// Lives as long as a loop runs. Lanes of a warp are together at a line if they
/// are in the same iteration of every loop around it.
struct Loop {
  Loop();
  ~Loop();
};
/// branch() for the test of the innermost loop.
bool iterates(bool Stays, int Line = __builtin_LINE());

/// Record that the thread has arrived. It has left if it returned early.
void __syncthreads(int Line = __builtin_LINE());
void __syncwarp(unsigned Mask, int Line = __builtin_LINE());
void finish();

/// What the GPU's shuffles make of each thread's own entry of the table.
int tileMaximum(int Thread, int Lanes);
int tileFirst(int Thread, int Lanes);
int tileArgmax(int Thread, int Lanes);

struct Index {
  Index(long Value, int Line = __builtin_LINE()) : Value(Value), Line(Line) {}
  long Value;
  int Line;
};

/// Has addresses but no contents.
struct Memory {
  bool Shared;
  int WidthBytes;
  float &operator[](Index At) const;
};

/// Has contents, which the analysis cannot know.
struct Table {
  int operator[](long At) const;
};

extern const Memory s1, s2, s4, s8, g1, g4, g8;
extern const Table table;

inline int min(int A, int B) { return A < B ? A : B; }
inline int max(int A, int B) { return A > B ? A : B; }
extern "C" int abs(int A) noexcept;

#define DEVICE
#include "helpers.h"
