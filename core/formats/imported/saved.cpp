#include "core/formats/imported/saved.h"

#include "core/formats/arrays/npy.h"
#include "core/io/base64.h"
#include "core/io/json_text.h"

#include <algorithm>

namespace attnlab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImportWarning, pattern, arguments)

namespace {

void requireUndamaged(bool sound) {
    if (!sound)
        throw Error("The embedded attention is damaged.");
}

std::string savedArrayName(Kind kind, Stage stage) {
    return std::string(nameOf(kind)) + "_" + std::string(nameOf(stage));
}

Json saveStack(Kind kind, const ImportedStack& stack, const std::vector<Head>& heads,
               std::vector<NamedArray>& arrays) {
    std::map<int, Head> kept;
    for (const Head head : heads)
        if (head.kind == kind && stack.holds(head))
            kept[stack.placeOf(head)] = head;
    for (const auto& [stage, numbers] :
         {std::pair(Stage::Weights, stack.weights), {Stage::Scores, stack.scores}}) {
        if (!numbers)
            continue;
        NamedArray array{.name = savedArrayName(kind, stage),
                         .shape = {kept.size(), stack.labels.queries.size(), stack.labels.keys.size()}};
        array.values.reserve(valueCount(array.shape));
        for (const auto& [place, head] : kept) {
            const Matrix matrix = stack.read(*numbers, head);
            array.values.insert(array.values.end(), matrix.data(), matrix.data() + matrix.size());
        }
        arrays.push_back(std::move(array));
    }
    Json places = Json::array();
    for (const auto& [place, head] : kept)
        places.push_back(place);
    return {{"layers", stack.axes.layers.size},
            {"heads", stack.axes.heads.size},
            {"saved", places},
            {"queries", stack.labels.queries},
            {"keys", stack.labels.keys},
            {"kindGiven", stack.kindGiven},
            {"causal", stack.causal},
            {"mayBeScores", stack.mayBeScores},
            {"namesInFile", stack.namesInFile}};
}

std::size_t savedCount(const Json& number) {
    requireUndamaged(number.is_number_unsigned() && number <= maxArrayValues);
    return number;
}

ImportedStack savedStack(Kind kind, const Json& json, const std::vector<NamedArray>& arrays) {
    ImportedStack stack{.saved = std::vector<int>(),
                        .labels = {json.at("queries"), json.at("keys")},
                        .kindGiven = json.at("kindGiven"),
                        .causal = json.at("causal"),
                        .mayBeScores = json.at("mayBeScores"),
                        .namesInFile = json.at("namesInFile")};
    const ArrayShape shape{savedCount(json.at("layers")), savedCount(json.at("heads")),
                           stack.labels.queries.size(), stack.labels.keys.size()};
    requireUndamaged(valueCount(shape) > 0);
    stack.axes = {std::string(nameOf(kind)), shape, usualAxes(shape.size())};
    for (const Json& place : json.at("saved"))
        stack.saved->push_back(static_cast<int>(savedCount(place)));
    const std::size_t names = stack.namesInFile.size();
    requireUndamaged(std::ranges::is_sorted(*stack.saved) &&
                     (names == 0 || names == shape[0] || names == shape[0] * shape[1]));
    const auto numbers = [&](Stage stage) -> NumbersPtr {
        const auto array = std::ranges::find(arrays, savedArrayName(kind, stage), &NamedArray::name);
        if (array == arrays.end())
            return nullptr;
        requireUndamaged(array->texts.empty() &&
                         array->shape == ArrayShape{stack.saved->size(), shape[2], shape[3]});
        return array->source ? array->source : heldNumbers({});
    };
    stack.weights = numbers(Stage::Weights);
    stack.scores = numbers(Stage::Scores);
    requireUndamaged(stack.weights != nullptr);
    return stack;
}

ImportedRun savedRun(const Json& json, const std::vector<NamedArray>& arrays) {
    ImportedRun run{.written = json.at("written"),
                    .output = json.at("output"),
                    .array = json.at("array"),
                    .order = axesFromText(json.at("axes").get<std::string>()),
                    .axesAssumed = json.at("axesAssumed"),
                    .batch = static_cast<int>(savedCount(json.at("batch"))),
                    .batches = static_cast<int>(savedCount(json.at("batches"))),
                    .steps = savedCount(json.at("steps")),
                    .warnings = json.at("warnings")};
    for (const Json& size : json.at("shape"))
        run.shape.push_back(savedCount(size));
    for (const auto& [name, stack] : json.at("kinds").items()) {
        const std::optional<Kind> kind = kindNamed(name);
        requireUndamaged(kind.has_value());
        run.stacks[*kind] = savedStack(*kind, stack, arrays);
    }
    requireUndamaged(!run.stacks.empty());
    return run;
}

} // namespace

std::string savedJson(const ImportedRun& run, const std::vector<Head>& heads) {
    Json part{{"written", run.written},  {"output", run.output},        {"array", run.array},
              {"shape", run.shape},      {"axes", axesText(run.order)}, {"axesAssumed", run.axesAssumed},
              {"batch", run.batch},      {"batches", run.batches},      {"steps", run.steps},
              {"warnings", run.warnings}};
    std::vector<NamedArray> arrays;
    for (const auto& [kind, stack] : run.stacks)
        part["kinds"][std::string(nameOf(kind))] = saveStack(kind, stack, heads, arrays);
    return "{\"part\":" + part.dump(-1, ' ', true, Json::error_handler_t::replace) + ",\"npz\":\"" +
           toBase64(toNpz(arrays)) + "\"}";
}

std::variant<ImportedRun, FileArrays> parseSavedJson(std::string_view text) {
    try {
        const Json json = Json::parse(text);
        FileArrays file = npzArrays(heldBytes(fromBase64(json.at("npz").get_ref<const std::string&>())));
        if (json.contains("part"))
            return savedRun(json["part"], file.arrays);
        return file;
    } catch (const Json::exception&) {
        throw Error("The embedded attention is damaged.");
    }
}

} // namespace attnlab
