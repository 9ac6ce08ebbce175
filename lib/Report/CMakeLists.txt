# The HTML report's templates and style sheet are built in.
warplint_embed_text(HtmlAssets.inc NAME Html/*.mustache Html/*.css)

warplint_library(Report DEPENDS Core Hardware Checks)
set_source_files_properties(CI/Sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPLINT_VERSION="${PROJECT_VERSION}")
