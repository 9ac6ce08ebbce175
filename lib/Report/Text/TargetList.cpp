// The tables that `warplint archs` prints.

#include "Text/Terminal.h"

#include "warplint/Hardware/Rates.h"
#include "warplint/Report/HardwareText.h"

namespace warplint {

std::string listTargets() {
  using std::to_string;
  std::vector<TableRow> Archs = {{"arch", "family", "warps/SM", "blocks/SM",
                                  "regs/SM", "regs/thread", "shared/SM",
                                  "shared/block", "banks"}};
  for (const Target &GPU : allTargets())
    Archs.push_back(
        {std::string(GPU.Name) + (GPU.LimitsPresumed ? " *" : ""),
         std::string(GPU.Family), to_string(GPU.MaxWarpsPerSM),
         to_string(GPU.MaxBlocksPerSM), to_string(GPU.RegistersPerSM),
         to_string(GPU.MaxRegistersPerThread), bytes(GPU.SharedBytesPerSM),
         bytes(GPU.MaxSharedBytesPerBlockOptIn), to_string(GPU.NumBanks)});

  std::vector<TableRow> Cards = {{"card", "product", "arch", "SMs"}};
  for (const Card &Product : allCards())
    Cards.push_back({std::string(Product.Name),
                     std::string(Product.Own.CardName),
                     std::string(Product.Arch),
                     to_string(static_cast<unsigned>(Product.Own.NumSMs))});

  return drawTable(Archs, 0) +
         "* presumed: from third-party copies of NVIDIA's figures\n\n" +
         drawTable(Cards, 0);
}

} // namespace warplint
