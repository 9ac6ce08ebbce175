// Each thread is a coroutine that runs until it has to wait for others.
#include "bugs_native.h"

#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <ucontext.h>
#include <vector>

Index3 threadIdx, blockIdx, blockDim;

namespace {

enum class Op { Read, Write, Add };
struct Access {
  int block, thread, barriers, warp_calls, line;
  Op op;
  unsigned value;
};
struct Cell {
  word content;
  bool written = false;
  std::vector<Access> accesses;
};
enum class State { Ready, AtBarrier, AtWarpCall, Done };
struct Thread {
  ucontext_t context;
  State state = State::Ready;
  int barriers = 0, warp_calls = 0;
  word offered;
  /// The lanes that it met at its last warp call, and what they offered.
  std::map<int, word> met;
};

constexpr int MostThreads = 128, StackBytes = 1 << 16;
alignas(16) char stacks[MostThreads][StackBytes];
ucontext_t scheduler;
std::vector<Thread> threads;
int current;
long sizes[NumArrays];
std::map<std::pair<int, long>, Cell> cells;
std::set<std::pair<std::string, int>> bugs;
int table[4096];
struct {
  Kernel *kernel;
  int a, n;
} running;

unsigned mix(unsigned x) {
  x = (x ^ x >> 16) * 0x45d9f3b;
  return (x ^ x >> 15) * 0x2c1b3c6d + 1;
}

void pause(State state) {
  threads[current].state = state;
  swapcontext(&threads[current].context, &scheduler);
}

/// Null if it is out of bounds.
Cell *cellAt(Place at, int line) {
  const bool outside = at.array < Out && (at.offset < 0 || at.offset >= sizes[at.array]);
  if (outside || at.leaves_row)
    bugs.emplace("out-of-bounds", line);
  if (outside)
    return nullptr;
  const auto [cell, is_new] = cells.try_emplace({at.array, at.offset + (at.array == Own ? 4 * current : 0)});
  if (is_new) {
    cell->second.content = mix(mix(at.offset) + at.array);
    cell->second.written = at.array >= Out;
  }
  return &cell->second;
}

void record(Cell &cell, Op op, unsigned value, int line) {
  const Thread &own = threads[current];
  const Access now{blockIdx.x, current, own.barriers, own.warp_calls, line, op, value};
  for (const Access &then : cell.accesses) {
    const bool ordered =
        then.block == now.block &&
        (then.thread == now.thread || then.barriers != now.barriers ||
         (then.thread / 32 == now.thread / 32 && then.warp_calls != now.warp_calls));
    if (ordered || (then.op == now.op && op != Op::Write))
      continue;
    const bool harmless = then.op != Op::Add && op != Op::Add && then.value == value;
    // A read may see the value that it races with, by the luck of the order.
    const char *rule = !harmless ? "data-race" : then.op != op ? "unseen-race" : nullptr;
    if (rule) {
      bugs.emplace(rule, line);
      bugs.emplace(rule, then.line);
    }
  }
  cell.accesses.push_back(now);
}

void start() {
  running.kernel(table, running.a, running.n);
  threads[current].state = State::Done;
}

/// Lets those go on who wait for nobody else. Returns whether there were any.
bool release() {
  bool any = false;
  for (size_t first = 0; first < threads.size(); first += 32) {
    std::map<int, word> met;
    for (size_t t = first; t < first + 32 && t < threads.size(); ++t)
      if (threads[t].state == State::AtWarpCall)
        met[t % 32] = threads[t].offered;
    for (size_t t = first; t < first + 32 && t < threads.size(); ++t) {
      threads[t].warp_calls += met.contains(t % 32);
      if (!met.contains(t % 32))
        continue;
      threads[t].met = met;
      threads[t].state = State::Ready;
      any = true;
    }
  }
  if (any)
    return true;
  for (Thread &each : threads)
    if (each.state == State::AtBarrier) {
      each.state = State::Ready;
      ++each.barriers;
      each.warp_calls = 0;
      any = true;
    }
  return any;
}

void runBlock() {
  std::erase_if(cells, [](const auto &entry) { return entry.first.first < Out; });
  threads.assign(blockDim.x * blockDim.y, {});
  for (size_t t = 0; t < threads.size(); ++t) {
    getcontext(&threads[t].context);
    threads[t].context.uc_stack = {stacks[t], 0, StackBytes};
    threads[t].context.uc_link = &scheduler;
    makecontext(&threads[t].context, start, 0);
  }
  do
    for (current = 0; current < int(threads.size()); ++current)
      if (threads[current].state == State::Ready) {
        threadIdx = {current % blockDim.x, current / blockDim.x, 0};
        swapcontext(&scheduler, &threads[current].context);
      }
  while (release());
}

} // namespace

word operator+(word a, word b) {
  word sum = a.undefined ? a : b;
  sum.value = a.value + b.value;
  return sum;
}

Place Place::operator[](long index) const {
  if (columns > 0)
    return {array, index * columns, -columns};
  return {array, offset + index, 0, columns < 0 && (index < 0 || index >= -columns)};
}

void declare(int size, int rows, int columns) {
  sizes[S] = size;
  sizes[M] = rows * columns;
  sizes[Own] = 4;
}

word read(Place at, int line) {
  Cell *cell = cellAt(at, line);
  if (!cell)
    return mix(line + current);
  record(*cell, Op::Read, cell->content.value, line);
  word result = cell->content;
  if (!cell->written) {
    result.undefined = "uninitialized-read";
    result.line = line;
  }
  return result;
}

void write(Place at, word value, int line, int count) {
  if (at.offset % count != 0)
    bugs.emplace("misaligned-access", line);
  if (at.array >= Out && value.undefined)
    bugs.emplace(value.undefined, value.line);
  for (; count > 0; --count, ++at.offset)
    if (Cell *cell = cellAt(at, line)) {
      record(*cell, Op::Write, value.value, line);
      cell->content = value;
      cell->written = true;
    }
}

void add(Place at, word value, int line) {
  if (at.array >= Out && value.undefined)
    bugs.emplace(value.undefined, value.line);
  if (Cell *cell = cellAt(at, line)) {
    record(*cell, Op::Add, 0, line);
    cell->content = cell->content + value;
  }
}

word shuffle(unsigned mask, word value, int distance, int line) {
  const int lane = current % 32, source = lane + distance < 32 ? lane + distance : lane;
  threads[current].offered = value;
  pause(State::AtWarpCall);
  if (!(mask >> lane & 1))
    bugs.emplace("shuffle-mask", line);
  if ((mask >> source & 1) && threads[current].met.contains(source))
    return threads[current].met[source];
  word result = mix(line + current);
  result.undefined = "shuffle-mask";
  result.line = line;
  return result;
}

void __syncthreads() { pause(State::AtBarrier); }
void __syncwarp() { pause(State::AtWarpCall); }

void launch(Kernel *kernel, int first_line, int blocks, Index3 block, int dynamic_words, int a, int n) {
  for (int i = 0; i < 4096; ++i)
    table[i] = mix(i) >> 8;
  running = {kernel, a, n};
  blockDim = block;
  sizes[D] = dynamic_words;
  cells.clear();
  bugs.clear();
  for (blockIdx = {}; blockIdx.x < blocks; ++blockIdx.x)
    runBlock();
  printf("run %d\n", first_line);
  for (const auto &[rule, line] : bugs)
    printf("bug %s %d\n", rule.c_str(), line);
}
