// warp-size-assumption: the code is written for another size of warp.

#include "Bugs/Witnesses.h"
#include "warplint/Core/RuleNames.h"

namespace warplint {

namespace {

struct Wording {
  std::string Message;
  std::string Does;
  std::string_view Advice;
};

Wording wordingOf(const Hazard &Seen, unsigned Lanes) {
  constexpr std::string_view UseWarpSize =
      "count with `warpSize`, or give the shuffle a width of 32";
  switch (Seen.Is) {
  case Hazard::Kind::TruncatedMask:
    return {"this mask of 64 lanes is cut to 32 bits",
            "is lane 32, whose bit is lost",
            "keep it in 64 bits, and count it with `__popcll` or `__ffsll`"};
  case Hazard::Kind::NarrowMask:
    return {"this mask names 32 lanes of a wave that has 64",
            fmt::format("is lane {}, and calls with the mask 0xffffffff",
                        Seen.Value),
            "pass a mask of 64 bits, such as `~0ull`"};
  case Hazard::Kind::ShuffleBeyondWarp:
    return {
        fmt::format("this shuffle reaches beyond a warp of {} lanes", Lanes),
        fmt::format("shuffles by {}", Seen.Value), "start from `warpSize / 2`"};
  case Hazard::Kind::HalfWaveReduction:
    return {"this reduction covers 32 lanes of a wave that has 64",
            "shuffles by at most 16, so nothing comes from lanes 32-63",
            UseWarpSize};
  case Hazard::Kind::HalfWaveBroadcast:
    return {
        "this shuffle serves 64 lanes, where the kernel counts in warps of 32",
        fmt::format("reads lane {}, and not lane {}", Seen.Value,
                    Seen.Value + 32),
        UseWarpSize};
  default:
    return {
        "this shifts 32 bits by the number of a lane, of which a wave has 64",
        fmt::format("shifts by {}", Seen.Value),
        "shift a 64-bit value, such as `1ull`"};
  }
}

} // namespace

void checkWarpSizeAssumption(Check &C) {
  const auto Lanes = static_cast<int64_t>(C.GPU.WarpLanes);
  for (const Hazard &Seen : hazardsOf(C, rules::WarpSizeAssumption)) {
    const Wording Said = wordingOf(Seen, Lanes);
    Candidate &Found = reportHazard(C, Seen, Said.Message, Said.Does);
    drawCells(Found, "lane", 32, [](int64_t Lane) { return Lane < 32; });
    Found.note(fmt::format("{} runs {} lanes together", C.GPU.Name, Lanes));
    Found.advise(std::string(Said.Advice));
  }
}

} // namespace warplint
