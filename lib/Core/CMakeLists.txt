warplint_library(Core DEPENDS Support)
