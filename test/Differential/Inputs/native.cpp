// Gathers the threads' records into warps and counts wavefronts and sectors, in
// the plainest way and with none of warplint's code. It prints, by line:
//
//   access LINE REQUESTS_PER_WARP TRANSACTIONS IDEAL WORST
//   branch LINE SPLITS
//   sync LINE ABSENCE    as enum Absence
//   run LINE             before the lines of each launch
//   undefined LINE       for a kernel that overflows or leaves its arrays

#include "native.h"

#include <algorithm>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <map>
#include <vector>

Extents threadIdx, blockIdx, blockDim, gridDim;
const Memory s1{true, 1}, s2{true, 2}, s4{true, 4}, s8{true, 8};
const Memory g1{false, 1}, g4{false, 4}, g8{false, 8};
const Table table;

namespace {

/// What the lanes of a warp do together: an access, or else a branch.
struct Request {
  const Memory *Array = nullptr;
  /// Each lane, with its byte offset or its way.
  std::vector<std::pair<unsigned, long>> Lanes;
};

struct Totals {
  bool IsAccess = false;
  bool Splits = false;
  double Requests = 0;
  double Transactions = 0;
  double Ideal = 0;
  long Worst = 0;
};

/// The line and the iteration of each loop around a line, and then that line. So a thread goes
/// through these in ascending order.
using Position = std::vector<int>;
Position Here{0};
std::map<Position, Request> Requests;
/// For each execution of a barrier or warp call in the block, each thread that
/// arrives and its mask, which is 0 for a barrier.
std::map<Position, std::map<unsigned, unsigned>> Arrivals;
/// What waitsElsewhere() has found in this block. Each call of a long loop asks the same.
std::map<std::pair<unsigned, unsigned>, bool> WaitsElsewhere;
/// The threads that ran to the kernel's last line.
std::vector<bool> Finished;
/// Where each thread was last.
std::vector<Position> Last;
unsigned Thread;
unsigned Lane;
bool Undefined;
/// Where a thread that overflows, and so traps, goes on.
sigjmp_buf Trapped;

void record(int Line, const Memory *Array, long Value) {
  Here.back() = Line;
  Request &Together = Requests[Last[Thread] = Here];
  Together.Array = Array;
  Together.Lanes.emplace_back(Lane, Value);
}

/// The distinct units of 2^Shift bytes that lanes First to First + Count touch.
std::vector<long> touched(const Request &Made, int Shift, unsigned First, unsigned Count) {
  std::vector<long> Units;
  for (auto [Own, Offset] : Made.Lanes)
    if (Own >= First && Own < First + Count)
      for (long Unit = Offset >> Shift; Unit <= (Offset + Made.Array->WidthBytes - 1) >> Shift; ++Unit)
        Units.push_back(Unit);
  std::sort(Units.begin(), Units.end());
  Units.erase(std::unique(Units.begin(), Units.end()), Units.end());
  return Units;
}

void add(const Request &Made, Totals &Sum) {
  if (!Made.Array) {
    for (auto [Own, Way] : Made.Lanes)
      Sum.Splits |= Way != Made.Lanes[0].second;
    return;
  }
  long Transactions = 0;
  long Ideal = 0;
  if (Made.Array->Shared) {
    const unsigned Group = Made.Array->WidthBytes == 8 ? 16 : 32;
    for (unsigned First = 0; First < 32; First += Group) {
      int Banks[32] = {};
      for (long Word : touched(Made, 2, First, Group))
        ++Banks[Word & 31];
      const int Busiest = *std::max_element(Banks, Banks + 32);
      Transactions += Busiest;
      Ideal += Busiest > 0;
    }
  } else {
    Transactions = touched(Made, 5, 0, 32).size();
    Ideal = std::min<long>(Transactions, (Made.Lanes.size() * Made.Array->WidthBytes + 31) / 32);
  }
  Sum.IsAccess = true;
  Sum.Requests += 1;
  Sum.Transactions += Transactions;
  Sum.Ideal += Ideal;
  Sum.Worst = std::max(Sum.Worst, Transactions);
}

/// Whether \p Other arrives at some call that \p Own does not.
bool waitsElsewhere(unsigned Other, unsigned Own) {
  const auto [Answer, IsNew] = WaitsElsewhere.try_emplace({Other, Own});
  if (IsNew)
    Answer->second = std::any_of(Arrivals.begin(), Arrivals.end(), [&](const auto &Call) {
      return Call.second.count(Other) && !Call.second.count(Own);
    });
  return Answer->second;
}

/// A mask need not leave out the threads that have exited. One that exits further on, or after
/// another call, has not done so yet.
enum Absence { None, ExitsLater, Missed };

Absence absenceAt(const Position &Call, const std::map<unsigned, unsigned> &Arrived) {
  Absence Worst = None;
  for (auto [Own, Mask] : Arrived)
    for (unsigned Other = 0; Other < Finished.size(); ++Other) {
      const bool IsNamed = Other / 32 == Own / 32 && (Mask >> Other % 32 & 1);
      if (Arrived.count(Other) || (Mask != 0 && !IsNamed))
        continue;
      if (Mask == 0 || Finished[Other])
        return Missed;
      if (Worst == None && (Last[Other] > Call || waitsElsewhere(Other, Own)))
        Worst = ExitsLater;
    }
  return Worst;
}

Extents place(unsigned Linear, Extents Shape) {
  return {Linear % Shape.x, Linear / Shape.x % Shape.y, Linear / Shape.x / Shape.y};
}

} // namespace

int branch(int Way, int Line) {
  record(Line, nullptr, Way);
  return Way;
}

void __syncthreads(int Line) { __syncwarp(0, Line); }

void __syncwarp(unsigned Mask, int Line) {
  Here.back() = Line;
  Arrivals[Here][Thread] = Mask;
}

void finish() { Finished[Thread] = true; }

int tileMaximum(int Own, int Lanes) {
  int Most = 0;
  for (int Other = 0; Other < Lanes; ++Other)
    Most = std::max(Most, table[Own / Lanes * Lanes + Other]);
  return Most;
}

int tileFirst(int Own, int Lanes) { return table[Own / Lanes * Lanes]; }

int tileArgmax(int Own, int Lanes) {
  int Place = Own / Lanes * Lanes;
  while (table[Place] != tileMaximum(Own, Lanes))
    ++Place;
  return Place;
}

Loop::Loop() { Here.resize(Here.size() + 2); }
Loop::~Loop() { Here.resize(Here.size() - 2); }

bool iterates(bool Stays, int Line) {
  Here.end()[-3] = Line;
  ++Here.end()[-2];
  return branch(Stays, Line);
}

float &Memory::operator[](Index At) const {
  constexpr long Elements = 1 << 26;
  static float Cell;
  Undefined |= At.Value >= Elements || At.Value < (Shared ? 0 : -Elements);
  record(At.Line, this, At.Value * WidthBytes);
  return Cell = 0;
}

int Table::operator[](long At) const { return (At * 2654435761U >> 7) & 63; }

void launch(Kernel Body, int FirstLine, Extents Grid, Extents Block, int A, int B, int Limit) {
  std::printf("run %d\n", FirstLine);
  gridDim = Grid;
  blockDim = Block;
  Undefined = false;
  Here = {0};
  std::signal(SIGILL, [](int) { siglongjmp(Trapped, 1); });
  if (sigsetjmp(Trapped, 1)) {
    std::printf("undefined %d\n", FirstLine);
    return;
  }
  const unsigned Threads = Block.x * Block.y * Block.z;
  double Warps = 0;
  std::map<int, Totals> Lines;
  std::map<int, Absence> Absences;
  for (unsigned Index = 0; Index < Grid.x * Grid.y * Grid.z; ++Index) {
    blockIdx = place(Index, Grid);
    Arrivals.clear();
    WaitsElsewhere.clear();
    Finished.assign(Threads, false);
    Last.assign(Threads, {});
    for (unsigned First = 0; First < Threads; First += 32, ++Warps) {
      Requests.clear();
      for (Lane = 0; Lane < 32 && First + Lane < Threads; ++Lane) {
        threadIdx = place(Thread = First + Lane, Block);
        Body(A, B, Limit);
      }
      for (const auto &[When, Made] : Requests)
        add(Made, Lines[When.back()]);
    }
    for (const auto &[When, Arrived] : Arrivals)
      Absences[When.back()] = std::max(Absences[When.back()], absenceAt(When, Arrived));
  }
  if (Undefined) {
    std::printf("undefined %d\n", FirstLine);
    return;
  }
  for (auto [Line, Worst] : Absences)
    std::printf("sync %d %d\n", Line, Worst);
  for (const auto &[Line, Sum] : Lines) {
    if (Sum.IsAccess)
      std::printf("access %d %.9g %.9g %.9g %ld\n", Line, Sum.Requests / Warps,
                  Sum.Transactions / Sum.Requests, Sum.Ideal / Sum.Requests, Sum.Worst);
    else
      std::printf("branch %d %d\n", Line, Sum.Splits);
  }
}
