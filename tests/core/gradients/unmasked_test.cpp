#include "core/model/attribution/integrated.h"
#include "core/training/toy_tasks.h"
#include "core/training/trainer.h"

#include <catch2/catch.hpp>

using namespace attnlab;

TEST_CASE("Integrated gradients follow the later tokens too in a model that has no mask", "[attribution]") {
    const Trainer trainer(toyTask("reverse"), {.mask = false});
    const auto trace = std::dynamic_pointer_cast<const ModelTrace>(
        trainer.model()->run({.sourceIds = std::vector{1, 2, 3, 4, 5}}));
    const Cell cell{{Kind::Decoder, Stage::Logits}, 1, 3};
    const PathPoint end = IntegratedGradients(trace, cell, Baseline::Zero).measure(1);
    CHECK(end.value == Approx(trace->row(cell.site, cell.row)(cell.column)).margin(1e-6));
    REQUIRE(end.slopes.size() == 5);
    CHECK(end.slopes(4) != 0);
}
