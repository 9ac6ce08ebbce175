// The memory is taken for rows of chunks. A chunk is as wide as the widest
// access, and a row is as long as the step between the lanes that collide.

#include "Layout/Advice.h"

#include "Layout/Search.h"
#include "warplint/Hardware/Sizes.h"

namespace warplint {
namespace {

/// The step that most pairs of neighbouring lanes take, among those that pass a
/// chunk; 0 if there is none.
int64_t rowBytesOf(const Access &A, int64_t ChunkBytes) {
  std::map<int64_t, unsigned> Votes;
  std::optional<int64_t> Previous;
  for (const std::optional<int64_t> &Offset : A.WorstRequest->Offsets) {
    if (Offset && Previous && *Offset - *Previous > ChunkBytes &&
        (*Offset - *Previous) % ChunkBytes == 0)
      ++Votes[*Offset - *Previous];
    Previous = Offset ? Offset : Previous;
  }
  return Votes.empty() ? 0
                       : llvm::max_element(Votes, llvm::less_second())->first;
}

std::string describe(const Layout &To, const Access &A, int64_t ChunkBytes,
                     int64_t RowBytes, unsigned ElementBytes) {
  if (To.Padding == 0) {
    std::string Key =
        To.Shift == 0 ? "row" : fmt::format("row / {}", 1U << To.Shift);
    Key = fmt::format("{} % {}", Key, To.Mask + 1);
    return fmt::format("XOR the number of each {}-byte chunk with `{}`, in the "
                       "{}-byte rows of `{}`",
                       ChunkBytes << To.Scale, Key, RowBytes, A.Variable);
  }
  const int64_t Bytes = To.Padding * ChunkBytes;
  return ElementBytes != 0 && Bytes % ElementBytes == 0
             ? fmt::format("pad each row by {} ({} bytes), and give every use "
                           "of `{}` the new pitch",
                           Bytes / ElementBytes, Bytes, A.Variable)
             : fmt::format("pad each {}-byte row of `{}` by {} bytes, and give "
                           "every use the new pitch",
                           RowBytes, A.Variable, Bytes);
}

} // namespace

std::string adviseOnLayout(const Check &C, const Access &A) {
  constexpr const char *Otherwise =
      "let neighbouring lanes use neighbouring words";
  const CheckedKernel Kernel{.Profile = C.Kernel, .GPU = C.GPU};
  SharedArray Rows;
  ArrayUse Use{&Kernel, &Rows};
  int64_t ChunkBytes = 1;
  int64_t End = 0;
  bool IsWmma = false;
  for (const Access &Other : C.Kernel.Accesses) {
    if (Other.Memory != Space::Shared || Other.Variable != A.Variable ||
        Other.Detail.ArraySymbol != A.Detail.ArraySymbol)
      continue;
    Use.Accesses.push_back(&Other);
    IsWmma |= llvm::any_of(C.Facts.Accesses, [&](const AccessExpr &Expr) {
      return Expr.Where == Other.Where && Expr.Callee.ends_with("_matrix_sync");
    });
    ChunkBytes = std::max<int64_t>(ChunkBytes, Other.WidthBytes);
    for (const LanePattern &Request : Other.Detail.Patterns)
      End = std::max(End, llvm::max_element(Request.Offsets)->value_or(0));
  }
  // A leading dimension is a multiple of 16 bytes, and leaves no room for an
  // XOR.
  if (IsWmma)
    ChunkBytes = WidestAccessBytes;
  const auto Declared =
      llvm::find_if(C.Facts.SharedArrays, [&](const SharedArray &Each) {
        return Each.Symbol == A.Detail.ArraySymbol;
      });
  const bool IsDeclared =
      Declared != C.Facts.SharedArrays.end() && !Declared->Extents.empty();
  const int64_t RowBytes =
      IsDeclared && Declared->Extents.size() > 1
          ? Declared->Extents.back() * Declared->ElementBytes
          : rowBytesOf(A, ChunkBytes);
  if (RowBytes <= WidestAccessBytes || RowBytes % ChunkBytes != 0 ||
      A.Detail.StrideUnknown)
    return Otherwise;

  Rows.ElementBytes = ChunkBytes;
  Rows.Extents = {static_cast<uint64_t>((End / RowBytes) + 1),
                  static_cast<uint64_t>(RowBytes / ChunkBytes)};
  if (IsDeclared)
    Rows.LastExtent = Declared->Where;
  const std::vector<Layout> Found = searchLayouts(Use, {.Swizzles = !IsWmma});
  if (Found.empty())
    return fmt::format(
        "{}; with rows of {} bytes, no padding of up to {} bytes{} halves the "
        "conflicts and keeps the widths and the occupancy",
        Otherwise, RowBytes, MostPadding * ChunkBytes,
        IsWmma ? "" : " and no XOR with the row");
  std::string Advice;
  for (const Layout &To : Found)
    Advice += (Advice.empty() ? "" : "; or ") +
              describe(To, A, ChunkBytes, RowBytes,
                       IsDeclared ? Declared->ElementBytes : 0);
  return Advice + " (by arithmetic on the addresses; the edited kernel was not "
                  "analysed)";
}

} // namespace warplint
