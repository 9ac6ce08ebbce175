warplint_library(Cache DEPENDS Support)
