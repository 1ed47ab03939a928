#include "core/formats/attend_file.h"
#include "core/io/safetensors.h"
#include "core/trace/explain.h"
#include "tests/core/picture_support.h"

#include <numbers>
#include <numeric>

using namespace attnlab;
using Catch::Contains;
using test::modelNamed;

namespace {

double applyFunction(Nonlinearity f, double x) {
    using enum Nonlinearity;
    const double sigmoid = 1 / (1 + std::exp(-x));
    const double tanhArgument = std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x);
    const std::map<Nonlinearity, double> values{{Identity, x},
                                                {Relu, std::max(x, 0.0)},
                                                {Gelu, x * std::erfc(-x / std::sqrt(2)) / 2},
                                                {GeluTanh, x * (1 + std::tanh(tanhArgument)) / 2},
                                                {Silu, x * sigmoid},
                                                {Sigmoid, sigmoid},
                                                {Tanh, std::tanh(x)}};
    return values.at(f);
}

/// The formulas that explain.h documents, in double, with none of the library's code.
double formulaOf(const Explanation& e) {
    const auto one = [&](const char* symbol, double absent = NAN) -> double {
        const Operand* operand = e.operand(symbol);
        return operand == nullptr ? absent : operand->values.at(std::max(operand->focus, 0));
    };
    const auto dot = [](const Operand* a, const Operand* b) {
        REQUIRE(a->values.size() == b->values.size());
        return std::inner_product(a->values.begin(), a->values.end(), b->values.begin(), 0.0);
    };
    const auto meanOf = [&](auto f) {
        const std::vector<float>& x = e.operand("x")->values;
        return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus(), f) / static_cast<double>(x.size());
    };
    const double angle = one("t") / std::pow(one("base"), 2 * one("i") / one("d"));
    switch (e.operation) {
    case Operation::Given:
        return e.result;
    case Operation::Masked:
        REQUIRE((e.cell.column > e.cell.row || e.cell.column <= e.cell.row - 3)); // The tiny Gemma's window.
        return e.result == 0 ? 0 : -INFINITY;
    case Operation::WhatIf:
        return one("v");
    case Operation::Lookup:
        return one("E");
    case Operation::Copy:
        return one("x");
    case Operation::Sine:
        return std::sin(angle);
    case Operation::Cosine:
        return std::cos(angle);
    case Operation::Sum:
        return one("s", 1) * one("x") + one("y", 0) + one("z", 0);
    case Operation::Dot:
        return applyFunction(e.function,
                             one("γ", 1) * (one("s", 1) * dot(&e.operands[0], &e.operands[1]) + one("b", 0)));
    case Operation::Softmax:
        return std::exp(one("x") / one("T", 1)) /
               meanOf([&, T = one("T", 1)](double x) { return std::exp(x / T); }) /
               static_cast<double>(e.operand("x")->values.size());
    case Operation::LayerNorm: {
        const double mean = meanOf([](double x) { return x; });
        const double variance = meanOf([&](double x) { return (x - mean) * (x - mean); });
        return one("γ") * (one("x") - mean) / std::sqrt(variance + one("ε")) + one("β");
    }
    case Operation::RmsNorm:
        return one("γ") * one("x") / std::sqrt(meanOf([](double x) { return x * x; }) + one("ε"));
    case Operation::RmsNormFromOne:
        return (1 + one("γ")) * one("x") / std::sqrt(meanOf([](double x) { return x * x; }) + one("ε"));
    case Operation::Activation:
        return applyFunction(e.function, one("x")) * one("u", 1);
    case Operation::Rotation:
        return one("x") * std::cos(one("ω") * one("t")) +
               one("sign") * one("y") * std::sin(one("ω") * one("t"));
    case Operation::GruGate:
        return applyFunction(e.function, dot(e.operand("x"), e.operand("w")) + one("b") +
                                             one("r", 1) * (dot(e.operand("h"), e.operand("u")) + one("c")));
    case Operation::GruState:
        return (1 - one("z")) * one("n") + one("z") * one("h");
    }
    return NAN;
}

double recompute(const Explanation& e) {
    const Operand* factor = e.operand("λ");
    return formulaOf(e) * (factor != nullptr ? factor->values.at(0) : 1);
}

bool agree(double a, double b) {
    return a == b || std::abs(a - b) <= 3e-5 * std::max(1.0, std::abs(b));
}

void checkCell(const Trace& trace, const std::map<Site, Matrix>& matrices, Cell cell) {
    INFO(test::describe(cell.site) << " at " << cell.row << ", " << cell.column);
    const Explanation e = explain(trace, cell);
    const float value = matrices.at(cell.site)(cell.row, cell.column);
    INFO(e.formula << " gives " << recompute(e) << " for " << value);
    CHECK((agree(recompute(e), value) && agree(e.result, value)));
    CHECK((e.operation != Operation::Given || !trace.model() || cell.site.stage == Stage::Pixels));
    for (const Operand& operand : e.operands) {
        bool asInTrace =
            operand.cells.size() == (operand.origin == Operand::Origin::Trace ? operand.values.size() : 0);
        for (std::size_t i = 0; i < operand.cells.size(); ++i) {
            const Cell source = operand.cells[i];
            asInTrace &= agree(operand.values[i], matrices.at(source.site)(source.row, source.column));
        }
        CHECK(asInTrace);
    }
}

/// The corners and a random cell of every site.
void checkEveryStage(const Trace& trace) {
    std::map<Site, Matrix> matrices;
    for (const Site site : test::sitesOf(trace))
        matrices[site] = trace.matrix(site);
    std::mt19937 random(7);
    for (const auto& [site, values] : matrices) {
        const auto rows = static_cast<int>(values.rows());
        const auto columns = static_cast<int>(values.cols());
        checkCell(trace, matrices, {site, 0, columns - 1});
        checkCell(trace, matrices, {site, rows - 1, 0});
        checkCell(trace, matrices,
                  {site, static_cast<int>(random() % rows), static_cast<int>(random() % columns)});
    }
}

Intervention everyWhatIf(const Trace& trace, Masking masking) {
    Intervention whatIf{.masking = masking,
                        .withoutScale = true,
                        .withoutEncoderPositions = true,
                        .withoutDecoderPositions = true,
                        .zeroHandover = true,
                        .temperature = 1.5F};
    for (const Site site : test::sitesOf(trace)) {
        if (site.stage == Stage::Scores)
            whatIf.scores.push_back(
                {headOf(site), static_cast<int>(trace.queries(site.kind).size()) - 1, 0, 2.5F});
        if (site.stage == Stage::Weights && site.head == 1)
            whatIf.weights.push_back({headOf(site)});
        if (site.stage == Stage::HeadOutput && site.layer == 1 && site.head == 0)
            whatIf.mutedHeads.insert(headOf(site));
        if (site.stage == Stage::AttentionResidual && site.layer == 1)
            whatIf.cutResiduals.insert(site);
    }
    return whatIf;
}

Intervention patchesEverywhere(const Trace& trace) {
    Intervention whatIf;
    for (const Site site : test::sitesOf(trace)) {
        if (site.stage == Stage::Probabilities)
            continue;
        whatIf.patches.push_back({.site = site, .scale = 0.75F});
        whatIf.patches.push_back({site, 1, std::vector<float>(trace.row(site, 0).size(), 0.25F)});
        whatIf.patches.push_back({.site = site, .row = 2, .scale = 0});
    }
    return whatIf;
}

} // namespace

TEST_CASE("Every stage of every model is recomputed from its explanation", "[explain]") {
    std::vector<std::string> names = test::bundledNames();
    std::ranges::copy(test::tinyCheckpointNames(), std::back_inserter(names));
    for (const std::string& name : names) {
        INFO(name);
        const ModelPtr model = modelNamed(name);
        Request request{.text = model->info().sourceLanguage == "zh" ? "我喜欢你" : "a red car"};
        if (model->info().decoderLayers > 0)
            request.targetIds = {10, 11, 12};
        const TracePtr plain = model->run(request);
        checkEveryStage(*plain);
        request.intervention = everyWhatIf(*plain, Masking::ZeroScore);
        checkEveryStage(*model->run(request));
        request.intervention = patchesEverywhere(*plain);
        checkEveryStage(*model->run(request));
    }
}

TEST_CASE("Hand-made matrices are explained too", "[explain]") {
    std::mt19937 random(8);
    const auto some = [&](int rows, int columns) -> PreciseMatrix {
        return test::gaussian(rows, columns, random).cast<double>();
    };
    const AttendInput input{.X = some(3, 5),
                            .Wq = some(5, 4),
                            .Wk = some(5, 4),
                            .Wv = some(5, 6),
                            .Wo = some(6, 2),
                            .bo = some(1, 2),
                            .heads = 2,
                            .causal = true};
    checkEveryStage(*traceOf(input));
    checkEveryStage(*traceOf(input, everyWhatIf(*traceOf(input), Masking::ZeroAfterSoftmax)));
    checkEveryStage(*traceOf(input, patchesEverywhere(*traceOf(input))));
    checkEveryStage(*traceOf({.Q = some(2, 3), .K = some(4, 3), .V = some(4, 1)}));
}

TEST_CASE("A word's probability leads back to the embedding table and the sinusoid", "[explain]") {
    const TracePtr trace = modelNamed("zh-en-transformer")->run({.text = "我喜欢你"});
    std::vector<Cell> open{{{Kind::Decoder, Stage::Probabilities}, 1, trace->written()[1].id}};
    std::set<Site> reached;
    std::set<std::string> ends;
    const StoredTensors file = readSafetensors(test::folderOf("zh-en-transformer") / "model.safetensors");
    while (!open.empty()) {
        const Explanation e = explain(*trace, open.back());
        open.pop_back();
        if (e.operation == Operation::Lookup || e.operation == Operation::Sine)
            ends.insert(e.operation == Operation::Sine ? "sine" : e.operands.front().parameter);
        for (const Operand& operand : e.operands) {
            CHECK((operand.origin != Operand::Origin::Parameter || file.contains(operand.parameter)));
            if (!operand.cells.empty() && reached.insert(operand.cells.front().site).second)
                open.push_back(operand.cells.front());
        }
    }
    CHECK(ends == std::set<std::string>{"sine", "source_embedding.weight", "target_embedding.weight"});
    CHECK_THROWS_WITH(explain(*trace, {{Kind::Encoder}, 0, 5}), Contains("no column 5"));
    CHECK_THROWS_WITH(explain(*trace, {{Kind::Encoder}, -1, 0}), Contains("no row -1"));
}

TEST_CASE("The working reads as arithmetic", "[explain]") {
    const TracePtr trace = traceOf({.Q = PreciseMatrix{{1, -2}, {20, 0}},
                                    .K = PreciseMatrix{{3, 0.5}, {1, 0}},
                                    .V = PreciseMatrix{{1, 0}, {0, 1}},
                                    .scaled = false});
    const auto working = [&](Stage stage, int row) {
        std::string text;
        for (const WorkingLine& line : explain(*trace, {{Kind::Encoder, stage}, row, 0}).working)
            text += Message("%1 = %2 = %3; ", line.name, line.arithmetic, std::round(line.value * 100) / 100)
                        .english();
        return text;
    };
    const TracePtr negative =
        traceOf({.Q = PreciseMatrix{{-1}}, .K = PreciseMatrix{{2}}, .V = PreciseMatrix{{1}}});
    CHECK(explain(*negative, {{Kind::Encoder, Stage::Weights}}).working.back().arithmetic ==
          "exp(−2) / 0.1353");
    CHECK(working(Stage::Products, 0) == "q·k = 1 × 3 + (−2) × 0.5 = 2; ");
    CHECK(working(Stage::Weights, 0) ==
          "Σ exp(x) = exp(2) + exp(1) = 10.11; exp(xᵢ) / Σ exp(x) = exp(2) / 10.11 = 0.73; ");
    CHECK_THAT(working(Stage::Weights, 1), Contains("Σ exp(x − max(x)) = exp(60 − 60) + exp(20 − 60) = 1;"));
}

TEST_CASE("Every stage of a picture and of a classifier is explained", "[explain][pictures][classifiers]") {
    for (const TracePtr& trace : test::classifiedRuns())
        checkEveryStage(*trace);
}
