#include "Places.h"

namespace warplint::server {

Json positionIn(const SourceText &File, size_t Offset) {
  const Position At = File.positionOf(Offset);
  return Json{{"line", At.Line}, {"character", At.Character}};
}

Json rangeIn(const SourceText &File, ByteRange Range) {
  return Json{{"start", positionIn(File, Range.Begin)},
              {"end", positionIn(File, Range.End)}};
}

std::optional<size_t> parsePosition(const Json &Given, const SourceText &File) {
  const Position At{integerAt(Given, {"line"}).value_or(-1),
                    integerAt(Given, {"character"}).value_or(-1)};
  if (At.Line < 0 || At.Character < 0)
    return std::nullopt;
  return File.offsetOf(At);
}

std::optional<ByteRange> parseRange(const Json &Given, const SourceText &File) {
  const auto Begin = parsePosition(lookUp(Given, {"start"}), File);
  const auto End = parsePosition(lookUp(Given, {"end"}), File);
  if (!Begin || !End)
    return std::nullopt;
  return ByteRange{std::min(*Begin, *End), std::max(*Begin, *End)};
}

const Places::File &Places::fileOf(const Span &Where) {
  auto [Entry, IsNew] = Files.try_emplace(Where.File);
  File &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.Key = Where.File.empty() || Where.File == Subject.Path
                  ? Subject.Key
                  : keyOf(Where.File);
  if (const auto Now = Open.find(Found.Key); Now != Open.end())
    Found.Opened = &Now->second;
  Found.Uri = Found.Opened ? Found.Opened->Uri : uriOfPath(Where.File);
  const auto Then = Subject.Last->Texts.find(Found.Key);
  Found.Then =
      Then != Subject.Last->Texts.end()
          ? Then->second
          : std::make_shared<SourceText>(readSaved(Found.Key).value_or(""));
  return Found;
}

std::optional<ByteRange> Places::inSubject(const Span &Where) {
  const File &Holder = fileOf(Where);
  if (Holder.Opened != &Subject)
    return std::nullopt;
  return follow(Holder.Then->rangeOf(Where), Subject.Last->Since);
}

Json Places::range(const Span &Where) {
  const SourceText &Then = *fileOf(Where).Then;
  return rangeIn(Then, Then.rangeOf(Where));
}

Json Places::location(const Span &Where) {
  return Json{{"uri", fileOf(Where).Uri}, {"range", range(Where)}};
}

} // namespace warplint::server
