# Writes OUTPUT, a C++ file that holds the text of HEADERS, named relative to ROOT.
set(entries "")
foreach(header IN LISTS HEADERS)
  file(RELATIVE_PATH name ${ROOT} ${header})
  file(READ ${header} text)
  string(APPEND entries "    {\"${name}\", R\"warplint(${text})warplint\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "// Generated from lib/Headers by EmbedHeaders.cmake.
#include \"Setup/EmbeddedHeaders.h\"
using namespace std::string_view_literals;
std::span<const warplint::EmbeddedHeader> warplint::embeddedHeaders() {
  static constexpr EmbeddedHeader Headers[] = {
${entries}  };
  return Headers;
}
")
