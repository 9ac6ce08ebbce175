// The pipeline primitives.
#include "cuda_pipeline_primitives.h"
