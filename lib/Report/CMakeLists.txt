# The HTML report's templates, style sheet and script are built in.
warplint_embed_text(HtmlAssets.inc NAME Html/*.mustache Html/*.css Html/*.js)

warplint_library(Report DEPENDS Core Hardware Checks)
set_source_files_properties(CI/Sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPLINT_VERSION="${PROJECT_VERSION}")
