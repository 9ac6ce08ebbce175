warplint_library(Analysis DEPENDS Core Cache Hardware PRECOMPILED IR)
