// The search is arithmetic on the lane patterns that the profile holds.

#include "Layout/Search.h"

#include "warplint/Hardware/Memory.h"
#include "warplint/Hardware/Occupancy.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace warplint {
namespace {

int64_t moved(int64_t Byte, const SharedArray &Array, const Layout &To) {
  const int64_t Size = Array.ElementBytes;
  const int64_t Row = Array.Extents.back();
  const int64_t Element = Byte / Size;
  if (To.Padding != 0)
    return Byte + (Element / Row * To.Padding * Size);
  const size_t Rank = Array.Extents.size();
  const int64_t Key =
      Rank == 1 ? Element
                : Element / Row % static_cast<int64_t>(Array.Extents[Rank - 2]);
  return ((Element ^ (((Key >> To.Shift) & To.Mask) << To.Scale)) * Size) +
         (Byte % Size);
}

/// Infinite if the layout would split the request, which costs more than most
/// conflicts do.
double wavefrontsOf(const ArrayUse &Use, const Access &A,
                    const LanePattern &Request, const Layout &To) {
  const int64_t Base = A.Detail.ArrayOffsetBytes;
  const int64_t Width = Request.WidthBytes;
  LaneOffsets Offsets = Request.Offsets;
  for (std::optional<int64_t> &Offset : Offsets) {
    if (!Offset)
      continue;
    const int64_t First = moved(*Offset, *Use.Array, To);
    if ((Base + First) % Width != 0 || Base + First < 0 ||
        moved(*Offset + Width - 1, *Use.Array, To) != First + Width - 1)
      return INFINITY;
    Offset = Base + First;
  }
  const std::optional<RequestCost> Cost = costOfRequest(
      Use.Kernel->GPU, Space::Shared, A.Instruction, Width, Offsets);
  return Cost ? Cost->Transactions : INFINITY;
}

bool keepsOccupancy(const ArrayUse &Use, const Layout &To) {
  uint64_t More = uint64_t{To.Padding} * Use.Array->ElementBytes;
  for (uint64_t Extent : llvm::drop_end(Use.Array->Extents))
    More *= Extent;
  const KernelProfile &Kernel = Use.Kernel->Profile;
  std::optional<BlockResources> Block = resourcesOf(Kernel);
  if (!Block || !Kernel.Occupied)
    return false;
  Block->SharedBytes += More;
  const bool IsStatic = Use.Array->LastExtent.has_value();
  return (!IsStatic || Kernel.StaticSharedBytes.value_or(0) + More <=
                           mostStaticBytes(*Use.Kernel)) &&
         computeOccupancy(Use.Kernel->GPU, *Block).BlocksPerSM >=
             Kernel.Occupied->BlocksPerSM;
}

/// Gives up, with an infinite cost, once it is past \p Limit.
double wavefrontsOf(llvm::ArrayRef<ArrayUse> Uses, const Layout &To,
                    double Limit) {
  double Total = 0;
  for (const ArrayUse &Use : Uses) {
    const uint64_t Span = uint64_t{To.Mask + 1} << To.Scale;
    if (Use.Array->Extents.back() % Span != 0 ||
        (To.Padding != 0 && !keepsOccupancy(Use, To)))
      return INFINITY;
    for (const Access *A : Use.Accesses)
      for (const LanePattern &Request : A->Detail.Patterns) {
        Total += Request.Weight * wavefrontsOf(Use, *A, Request, To);
        if (Total > Limit)
          return INFINITY;
      }
  }
  return Total;
}

/// The simplest first, so that they win ties.
std::vector<Layout> listSwizzles(const SharedArray &Array) {
  constexpr unsigned BankBits = 5;
  const bool Flat = Array.Extents.size() == 1;
  std::vector<Layout> Swizzles;
  for (unsigned Scale = 0; Scale <= 4; ++Scale)
    for (unsigned Bits = 1; Bits <= BankBits; ++Bits)
      // In a flat index the key must lie above the bits that it changes.
      for (unsigned Shift = Flat ? Bits + Scale : 0; Shift <= (Flat ? 10 : 3);
           ++Shift)
        Swizzles.push_back({0, Shift, (1U << Bits) - 1, Scale});
  return Swizzles;
}

} // namespace

uint64_t mostStaticBytes(const CheckedKernel &Kernel) {
  const Target &GPU = Kernel.GPU;
  const Launch &How = *Kernel.Profile.Launched;
  const uint64_t Now = Kernel.Profile.StaticSharedBytes.value_or(0);
  const uint64_t Dynamic = How.DynamicSharedBytes.value_or(0);
  const uint64_t Granted = How.OptIn ? How.OptIn->Bytes : 0;
  const bool OptsIn =
      Granted >= Dynamic || needsSharedOptIn(GPU, Now + Dynamic);
  const uint64_t Total =
      OptsIn ? GPU.MaxSharedBytesPerBlockOptIn : GPU.MaxSharedBytesPerBlock;
  return std::clamp<uint64_t>(
      Total - std::min(Total, std::max(Dynamic, Granted)),
      std::min<uint64_t>(Now, GPU.MaxSharedBytesPerBlock),
      GPU.MaxSharedBytesPerBlock);
}

std::vector<ArrayUse> findUses(const Span &Declaration,
                               llvm::ArrayRef<CheckedKernel> Kernels) {
  std::vector<ArrayUse> Uses;
  for (const CheckedKernel &Kernel : Kernels) {
    for (const SharedArray &Array : Kernel.Facts->SharedArrays) {
      if (Array.Where != Declaration)
        continue;
      ArrayUse Use{&Kernel, &Array};
      for (const Access &A : Kernel.Profile.Accesses)
        if (A.Detail.ArraySymbol == Array.Symbol)
          Use.Accesses.push_back(&A);
      if (!Use.Accesses.empty())
        Uses.push_back(std::move(Use));
    }
  }
  return Uses;
}

std::vector<Layout> searchLayouts(llvm::ArrayRef<ArrayUse> Uses,
                                  const LayoutKinds &Wanted) {
  if (Uses.empty() || llvm::any_of(Uses, [](const ArrayUse &Use) {
        return Use.Array->Extents.empty() || Use.Array->ElementBytes == 0 ||
               llvm::is_contained(Use.Array->Extents, 0U);
      }))
    return {};
  double Now = 0;
  double Ideal = 0;
  for (const ArrayUse &Use : Uses) {
    for (const Access *A : Use.Accesses) {
      Now += A->Transactions.value_or(0) * A->Detail.Weight;
      Ideal += A->Ideal.value_or(0) * A->Detail.Weight;
    }
  }

  std::vector<std::pair<double, Layout>> Best;
  auto Search = [&](llvm::ArrayRef<Layout> Options) {
    constexpr double Margin = 1 - 1e-9;
    double Least = (Now + Ideal) / 2;
    const Layout *Winner = nullptr;
    for (const Layout &To : Options) {
      if (const double Cost = wavefrontsOf(Uses, To, Least);
          Cost < Least * Margin) {
        Least = Cost;
        Winner = &To;
      }
      if (Least * Margin <= Ideal)
        break;
    }
    if (Winner)
      Best.emplace(!Best.empty() && Least < Best[0].first * Margin
                       ? Best.begin()
                       : Best.end(),
                   Least, *Winner);
  };

  const SharedArray &Array = *Uses.front().Array;
  std::vector<Layout> Paddings;
  if (Array.Extents.size() > 1 && Wanted.Paddings)
    for (unsigned Padding = 1; Padding <= MostPadding; ++Padding)
      Paddings.push_back({Padding});
  Search(Paddings);
  if (Wanted.Swizzles)
    Search(listSwizzles(Array));

  std::vector<Layout> Result;
  llvm::append_range(Result, llvm::make_second_range(Best));
  return Result;
}

} // namespace warplint
