#pragma once

// The library's whole public interface. Only the headers named here are installed.

#include "core/error.h"
#include "core/formats/attend_file.h"
#include "core/formats/trace_file.h"
#include "core/math/attention.h"
#include "core/math/embedding.h"
#include "core/math/layers.h"
#include "core/math/matrix.h"
#include "core/math/positions.h"
#include "core/math/recurrent.h"
#include "core/model/beam_search.h"
#include "core/model/effects.h"
#include "core/model/model.h"
#include "core/text/tokenizer.h"
#include "core/trace/address.h"
#include "core/trace/analysis.h"
#include "core/trace/explain.h"
#include "core/trace/intervention.h"
#include "core/trace/patch.h"
#include "core/trace/stages.h"
#include "core/trace/trace.h"
