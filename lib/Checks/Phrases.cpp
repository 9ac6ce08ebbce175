#include "Phrases.h"

#include "llvm/Support/MathExtras.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warplint {

std::string_view gerundOf(AccessOp Op) {
  return Op == AccessOp::Load    ? "reading"
         : Op == AccessOp::Store ? "writing"
                                 : "updating";
}

std::string_view verbOf(AccessOp Op) {
  return Op == AccessOp::Load    ? "read"
         : Op == AccessOp::Store ? "write"
                                 : "update";
}

std::string targetOf(const Access &A) {
  return A.Variable.empty() ? "memory" : "`" + A.Variable + "`";
}

std::string decimal(double Value) {
  std::string Text = fmt::format("{:.1f}", Value);
  if (Text.ends_with(".0"))
    Text.resize(Text.size() - 2);
  return Text;
}

std::string percentage(double Share) { return decimal(100 * Share) + "%"; }

std::string counted(double Count, std::string_view One, std::string_view Many) {
  const std::string Number = decimal(Count);
  return fmt::format("{} {}", Number, Number == "1" ? One : Many);
}

std::string inBytes(int64_t Count) {
  return fmt::format("{} byte{}", Count, Count == 1 ? "" : "s");
}

std::string describeStride(std::string_view Stride) {
  return fmt::format("lanes are {} byte{} apart", Stride,
                     Stride == "1" || Stride == "-1" ? "" : "s");
}

std::string listNumbers(llvm::ArrayRef<int64_t> Numbers) {
  constexpr size_t MostInFull = 4;
  constexpr size_t MostIrregular = 8;
  bool Even = true;
  for (size_t I = 2; I < Numbers.size(); ++I)
    Even &= Numbers[I] - Numbers[I - 1] == Numbers[1] - Numbers[0];
  if (Numbers.size() <= (Even ? MostInFull : MostIrregular))
    return fmt::format("{}", fmt::join(Numbers, ", "));
  return fmt::format(
      "{}, ..., {}",
      fmt::join(Numbers.take_front(Even ? 2 : MostIrregular - 2), ", "),
      Numbers.back());
}

std::string listLanes(uint64_t Mask) {
  std::vector<int64_t> Lanes;
  for (unsigned Lane = 0; Lane < 64; ++Lane)
    if (((Mask >> Lane) & 1) != 0)
      Lanes.push_back(Lane);
  if (Lanes.size() == 1)
    return fmt::format("lane {}", Lanes[0]);
  if (Lanes.size() > 2 && llvm::isShiftedMask_64(Mask))
    return fmt::format("lanes {}-{}", Lanes.front(), Lanes.back());
  return "lanes " + listNumbers(Lanes);
}

std::string describeSplit(const LaneSplit &Split) {
  const uint64_t Taken = Split.Taken & Split.Active;
  return fmt::format("in warp {}, {} {} from {}", Split.Warp, listLanes(Taken),
                     llvm::has_single_bit(Taken) ? "parts" : "part",
                     listLanes(Split.Active & ~Taken));
}

std::string momentOf(const Witness &Request) {
  if (Request.Iteration.value_or(0) == 0)
    return fmt::format("in warp {}", Request.Warp);
  return fmt::format("at worst, in warp {} and iteration {}", Request.Warp,
                     *Request.Iteration);
}

} // namespace warplint
