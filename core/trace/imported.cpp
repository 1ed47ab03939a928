#include "core/trace/imported.h"

#include "core/io/arrays/layers.h"
#include "core/io/arrays/npy.h"
#include "core/io/base64.h"
#include "core/trace/imported_labels.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace attnlab {

struct ImportedAttention::Contents {
    struct Run {
        ImportOption option;
        std::map<Kind, const NamedArray*> weights;
    };

    std::vector<NamedArray> arrays;
    std::vector<Run> runs;
    std::vector<Message> notes;
};

namespace {

using ImportedRun = ImportedAttention::Contents::Run;

const NamedArray* arrayNamed(const std::vector<NamedArray>& arrays, std::string_view name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? nullptr : &*found;
}

std::optional<Kind> kindInName(const std::string& name) {
    const auto mentions = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    if (mentions("cross") || (mentions("encoder") && mentions("decoder")))
        return Kind::Cross;
    if (mentions("decoder"))
        return Kind::Decoder;
    return mentions("encoder") ? std::optional(Kind::Encoder) : std::nullopt;
}

/// "x_scores" for "x_weights", if it has the same shape.
const NamedArray* scoresBeside(const NamedArray& weights, const std::vector<NamedArray>& arrays) {
    if (!weights.name.ends_with("weights"))
        return nullptr;
    const NamedArray* scores =
        arrayNamed(arrays, weights.name.substr(0, weights.name.rfind("weights")) + "scores");
    return scores && scores->shape == weights.shape && !scores->values.empty() ? scores : nullptr;
}

/// The arrays that could be weights, without the ids and masks that are saved beside real ones.
std::vector<const NamedArray*> weightsAmong(const std::vector<NamedArray>& arrays) {
    std::vector<const NamedArray*> found;
    for (const NamedArray& array : arrays)
        if (!array.values.empty())
            found.push_back(&array);
    for (const NamedArray& array : arrays)
        std::erase(found, scoresBeside(array, arrays));
    const auto isBookkeeping = [](const NamedArray* array) {
        return array->shape.empty() ||
               (array->whole && (array->shape.size() < 2 || array->shape[0] == 1) && array->shape.size() < 3);
    };
    if (!std::ranges::all_of(found, isBookkeeping))
        std::erase_if(found, isBookkeeping);
    std::ranges::stable_sort(found, std::greater{}, [](const NamedArray* array) {
        const bool named = array->name.find("att") != std::string::npos || array->name.ends_with("weights");
        return std::tuple(array->shape.size() >= 2, !array->whole, named, array->shape.size());
    });
    return found;
}

std::vector<ImportedRun> runsAmong(const std::vector<NamedArray>& arrays) {
    std::vector<ImportedRun> runs;
    std::optional<std::size_t> withKinds;
    for (const NamedArray* array : weightsAmong(arrays)) {
        const AttentionAxes axes(array->shape);
        const std::optional<Kind> kind = kindInName(array->name);
        if (kind && withKinds && !runs[*withKinds].weights.contains(*kind) &&
            runs[*withKinds].option.batches == axes.batches) {
            runs[*withKinds].option.name += " + " + array->name;
            runs[*withKinds].weights[*kind] = array;
            continue;
        }
        if (kind && !withKinds)
            withKinds = runs.size();
        const Kind byShape = axes.queries == axes.keys ? Kind::Encoder : Kind::Cross;
        runs.push_back({{array->name, axes.batches}, {{kind.value_or(byShape), array}}});
    }
    return runs;
}

const ImportedRun& chosenRun(const std::vector<ImportedRun>& runs, const ImportChoice& choice) {
    const auto run = std::ranges::find_if(runs, [&](const ImportedRun& candidate) {
        return choice.array.empty() || candidate.option.name == choice.array ||
               std::ranges::any_of(candidate.weights,
                                   [&](const auto& kind) { return kind.second->name == choice.array; });
    });
    if (run == runs.end()) {
        std::string names;
        for (const ImportedRun& other : runs)
            names += (names.empty() ? "" : ", ") + other.option.name;
        throw Error("The file has no array “%1”. It has: %2", choice.array, names);
    }
    if (choice.batch < 0 || choice.batch >= run->option.batches)
        throw Error("The file has no batch item %1. It has items 0 to %2.", choice.batch,
                    run->option.batches - 1);
    return *run;
}

AttentionAxes checkedAxes(const NamedArray& array) {
    if (array.shape.empty() || array.shape.size() > 5)
        throw Error("%1 has %2 dimensions. Attention has 1 to 5: layers, batch, heads, queries, keys.",
                    array.name, array.shape.size());
    const AttentionAxes axes(array.shape);
    if (std::max(axes.queries, axes.keys) > maxImportedTokens || axes.layers * axes.heads > maxImportedHeads)
        throw Error("%1 is %2, and the limits are %3 tokens and %4 heads in all.", array.name,
                    shapeText(array.shape), maxImportedTokens, maxImportedHeads);
    return axes;
}

/// The user's tokens, for each kind that they fit. They must fit one.
std::map<Kind, ImportedLabels> givenLabels(const ImportedRun& run, const std::vector<std::string>& tokens) {
    std::map<Kind, ImportedLabels> given;
    for (const auto& [kind, weights] : run.weights)
        if (ImportedLabels labels = numberedLabels(checkedAxes(*weights)); applyTokens(tokens, labels))
            given[kind] = std::move(labels);
    if (given.empty() && !tokens.empty())
        refuseTokenCount(tokens.size() - static_cast<std::size_t>(std::ranges::count(tokens, "")),
                         AttentionAxes(run.weights.begin()->second->shape));
    return given;
}

struct WeightsTally {
    long rows = 0;
    long rowsOff = 0;
    long missing = 0;
    long negative = 0;
    double furthestSum = 1;

    void add(const Matrix& weights) {
        constexpr double rounding = 0.02; // Tables are often rounded to two places.
        missing += weights.array().isNaN().count();
        negative += (weights.array() < 0).count();
        for (const auto& row : weights.rowwise()) {
            const double sum = row.cast<double>().sum();
            ++rows;
            rowsOff += std::abs(sum - 1) > rounding ? 1 : 0;
            furthestSum = std::abs(sum - 1) > std::abs(furthestSum - 1) ? sum : furthestSum;
        }
    }
};

} // namespace

ImportedAttention::ImportedAttention(FileArrays file) {
    auto contents = std::make_shared<Contents>();
    contents->notes = std::move(file.account);
    contents->notes.insert(contents->notes.end(), file.warnings.begin(), file.warnings.end());
    contents->arrays = stackLayers(std::move(file.arrays), contents->notes);
    contents->runs = runsAmong(contents->arrays);
    if (contents->runs.empty())
        throw Error("The file has no array of numbers.");
    contents_ = std::move(contents);
}

std::vector<ImportOption> ImportedAttention::options() const {
    std::vector<ImportOption> options;
    for (const ImportedRun& run : contents_->runs)
        options.push_back(run.option);
    return options;
}

std::string ImportedAttention::toJson() const {
    return "{\"npz\":\"" + toBase64(toNpz(contents_->arrays)) + "\"}";
}

ImportedAttention ImportedAttention::fromJson(std::string_view text) {
    const auto object = nlohmann::json::parse(text, nullptr, false);
    const auto archive = object.find("npz");
    if (archive == object.end() || !archive->is_string())
        throw Error("The embedded attention is damaged.");
    return ImportedAttention({parseNpz(fromBase64(archive->get_ref<const std::string&>()))});
}

std::vector<Message> ImportedAttention::notesOn(const Trace& trace) const {
    WeightsTally tally;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        for (int layer = 0; layer < trace.layers(kind); ++layer)
            for (int head = 0; head < trace.heads(kind); ++head)
                tally.add(trace.matrix({kind, Stage::Weights, layer, head}));
    std::vector<Message> notes = contents_->notes;
    if (tally.rowsOff > 0)
        notes.push_back(Message("%1 of %2 rows don't sum to 1 (one sums to %3). They are shown as they are.",
                                tally.rowsOff, tally.rows, tally.furthestSum));
    if (tally.negative > 0)
        notes.push_back(Message("Negative numbers: %1. These may be scores, not weights.", tally.negative));
    if (tally.missing > 0)
        notes.push_back(Message("Missing numbers (NaN): %1.", tally.missing));
    return notes;
}

ImportedAttention readAttention(const std::filesystem::path& path, const TextOptions& options) {
    return ImportedAttention(readArrays(path, options));
}

TracePtr traceOf(const ImportedAttention& attention, const ImportChoice& choice) {
    const auto& contents = attention.contents_;
    const ImportedRun& run = chosenRun(contents->runs, choice);
    std::map<Kind, ImportedLabels> given = givenLabels(run, choice.tokens);
    std::map<Kind, ImportedTrace::Stack> stacks;
    for (const auto& [kind, weights] : run.weights) {
        ImportedLabels labels =
            given.contains(kind) ? std::move(given[kind])
                                 : labelsInFile(contents->arrays, kind, checkedAxes(*weights), choice.batch);
        stacks[kind] = {.weights = {contents, weights},
                        .scores = {contents, scoresBeside(*weights, contents->arrays)},
                        .queries = std::move(labels.queries),
                        .keys = std::move(labels.keys)};
    }
    const NamedArray* written = arrayNamed(contents->arrays, "written");
    const NamedArray* output = arrayNamed(contents->arrays, "output");
    return std::make_shared<ImportedTrace>(std::move(stacks), choice.batch,
                                           written ? labelTokens(written->texts) : std::vector<Token>{},
                                           output && !output->texts.empty() ? output->texts[0] : "");
}

} // namespace attnlab
