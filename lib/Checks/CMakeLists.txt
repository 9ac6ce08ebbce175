# The rules' pages are built in, for `warplint explain`.
warplint_embed_text(RulePages.inc NAME_WE ${PROJECT_SOURCE_DIR}/docs/rules/*-*.md)

warplint_library(Checks DEPENDS Core Hardware)
