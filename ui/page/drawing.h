#pragma once

// All that a step usually draws with.

#include "ui/figures/layout/blocks.h"
#include "ui/figures/layout/grid.h"
#include "ui/figures/layout/heatmap.h"
#include "ui/figures/layout/links.h"
#include "ui/figures/layout/numbers.h"
#include "ui/figures/layout/plane.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/layout/words.h"
#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/heatmap.h"
#include "ui/figures/parts/outputs.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/figures/parts/tokens.h"
#include "ui/page/page.h"
#include "ui/page/step.h"
#include "ui/words/i18n.h"
