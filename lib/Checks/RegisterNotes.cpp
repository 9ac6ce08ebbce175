#include "RegisterNotes.h"

#include "Phrases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace warplint {

std::string describeCount(const Registers &Regs) {
  return fmt::format("{}{} registers",
                     Regs.Source == RegisterSource::Estimate ? "about " : "",
                     Regs.Count);
}

void notePressure(const Check &C, Candidate &Found) {
  constexpr size_t MostNames = 5;
  const std::optional<RegisterPressure> &Pressure = C.Kernel.Pressure;
  if (!Pressure)
    return;
  std::vector<std::string> Names;
  for (const auto &[Name, Count] :
       llvm::ArrayRef(Pressure->Live).take_front(MostNames))
    Names.push_back(fmt::format("`{}` ({})", Name, Count));
  if (Pressure->Live.size() > MostNames)
    Names.push_back(fmt::format("{} more", Pressure->Live.size() - MostNames));
  Found.note(fmt::format("most registers are live here{}{}",
                         Names.empty() ? "" : ": ", fmt::join(Names, ", ")),
             Pressure->Peak);
}

void noteEstimate(const Check &C, Candidate &Found) {
  const Registers &Regs = *C.Kernel.Regs;
  if (Regs.Source != RegisterSource::Estimate)
    return;
  std::string Text = "the registers are an estimate";
  BlockResources Fewest = *resourcesOf(C.Kernel);
  BlockResources Most = Fewest;
  Fewest.RegistersPerThread = Regs.Low;
  Most.RegistersPerThread = Regs.High;
  const double Best = computeOccupancy(C.GPU, Fewest).Fraction;
  const double Worst = computeOccupancy(C.GPU, Most).Fraction;
  if (Best != Worst)
    Text +=
        fmt::format(", and its range of {} to {} gives an occupancy from "
                    "{} to {}",
                    Regs.Low, Regs.High, percentage(Best), percentage(Worst));
  if (C.Kernel.Lang == Language::Cuda)
    Text += "; --exact asks nvcc";
  Found.note(std::move(Text));
}

} // namespace warplint
