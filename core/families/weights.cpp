#include "core/families/weights.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/json_text.h"
#include "core/io/unicode.h"
#include "core/math/kernels.h"

#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace attnlab {
namespace {

/// As floats, these take 8 GB.
constexpr long long maxParameters = 2'000'000'000;

/// Far more than any model has, so that a config alone can't fill the memory with shapes.
constexpr std::size_t maxTensors = 1 << 16;

const std::map<std::string, NumberType> weightTypes{
    {"F32", NumberType::F32}, {"F16", NumberType::F16}, {"BF16", NumberType::BF16}};

bool isPresent(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

StoredTensors readShards(const std::filesystem::path& index) {
    const Json map = readJsonObject(index).value("weight_map", Json());
    std::set<std::string> shards;
    for (const Json& shard : map) {
        const std::string name = shard.is_string() ? shard.get<std::string>() : "";
        if (name.empty() || name.find_first_of("/\\:") != std::string::npos)
            throw Error("%1 must map each tensor to a file in the same folder.", pathText(index));
        shards.insert(name);
    }
    StoredTensors tensors;
    for (const std::string& shard : shards)
        tensors.merge(readSafetensors(index.parent_path() / std::u8string(shard.begin(), shard.end())));
    return tensors;
}

std::string shapeText(const std::vector<std::int64_t>& shape) {
    std::string text;
    for (const std::int64_t size : shape)
        text += (text.empty() ? "" : " × ") + std::to_string(size);
    return "[" + excerptOf(text) + "]";
}

} // namespace

ModelWeights::ModelWeights(const std::filesystem::path& folder, Holding holding) {
    const std::filesystem::path single = folder / "model.safetensors";
    const std::filesystem::path index = folder / "model.safetensors.index.json";
    const bool sharded = !isPresent(single) && isPresent(index);
    for (const char* pickle : {"pytorch_model.bin", "pytorch_model.bin.index.json"})
        if (!sharded && !isPresent(single) && isPresent(folder / pickle))
            throw Error("%1 has only pickled weights (%2), which are unsafe to read. Save the model again in "
                        "Python with model.save_pretrained(folder), which writes safetensors.",
                        pathText(folder), pickle);
    source_ = pathText(sharded ? index : single);
    stored_ = sharded ? readShards(index) : readSafetensors(single, holding);
}

bool ModelWeights::hasClassifier() const {
    return std::ranges::any_of(stored_, [](const auto& entry) {
        return std::ranges::any_of(
            std::array{".classifier.", ".score.", ".qa_outputs.", ".classification_head."},
            [name = "." + entry.first](const char* part) { return name.find(part) != std::string::npos; });
    });
}

std::optional<std::string> ModelWeights::findPrefix(const std::string& name) const {
    if (has(name))
        return "";
    std::optional<std::string> found;
    for (const auto& [candidate, tensor] : stored_) {
        if (!candidate.ends_with("." + name))
            continue;
        if (found)
            throw Error("%1 holds more than one model: it has both %2 and %3.", source_,
                        excerptOf(*found + name), excerptOf(candidate));
        found = candidate.substr(0, candidate.size() - name.size());
    }
    return found;
}

const StoredTensor& ModelWeights::checked(const std::string& name,
                                          const std::vector<std::int64_t>& shape) const {
    if (!has(name))
        throw Error("%1 lacks the tensor %2.", source_, name);
    const StoredTensor& stored = stored_.at(name);
    if (!weightTypes.contains(stored.type))
        throw Error("In %1, the tensor %2 is of type %3; only F32, F16 and BF16 are supported.", source_,
                    name, excerptOf(stored.type));
    if (stored.shape != shape)
        throw Error("In %1, the tensor %2 has the shape %3, but the config calls for %4.", source_, name,
                    shapeText(stored.shape), shapeText(shape));
    return stored;
}

Tensor ModelWeights::tensor(const std::string& name, const std::vector<std::int64_t>& shape) {
    return flattened(name, shape, shape.size() == 2 ? static_cast<int>(shape.front()) : 1);
}

Tensor ModelWeights::flattened(const std::string& name, const std::vector<std::int64_t>& shape, int rows) {
    const StoredTensor stored = assumedHead_ ? StoredTensor{.type = "F32"} : checked(name, shape);
    if (!used_.contains(name)) {
        const std::int64_t size = std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
        parameters_ += size;
        bytes_ += stored.bytes.size();
        if (parameters_ > maxParameters)
            throw Error("%1 has more than %2 parameters, the most that can be run.", source_, maxParameters);
        if (used_.size() == maxTensors)
            throw Error("%1 has more than %2 tensors, the most that can be run.", source_, maxTensors);
        used_[name] = Tensor(name, stored.file, stored.bytes, weightTypes.at(stored.type), rows,
                             static_cast<int>(size / rows));
    }
    return used_.at(name);
}

Tensor ModelWeights::embedding(const std::string& name, const std::string& outputName, bool tied, int rows,
                               int columns) {
    const std::string output = outputName + ".weight";
    const std::optional<std::string> start = tied && !has(name) ? findPrefix(output) : std::nullopt;
    return matrix(start ? *start + output : name, rows, columns);
}

Tensor ModelWeights::sharedEmbedding(const std::string& root, const std::string& side, int rows,
                                     int columns) {
    const auto copyIn = [&](const std::string& stack) { return root + stack + ".embed_tokens.weight"; };
    std::string name = root + "shared.weight";
    for (const char* stack : {"encoder", "decoder"})
        if (!has(name) && has(copyIn(stack)))
            name = copyIn(stack);
    return embedding(differs(copyIn(side), name) ? copyIn(side) : name, "lm_head", true, rows, columns);
}

bool ModelWeights::departsFrom(const std::string& name, const Matrix& values) const {
    if (!stored_.contains(name))
        return false;
    const StoredTensor& stored = checked(name, {values.rows(), values.cols()});
    const Tensor table(name, stored.file, stored.bytes, weightTypes.at(stored.type),
                       static_cast<int>(values.rows()), static_cast<int>(values.cols()));
    return !((table.matrix() - values).array().abs() <= 1e-6F).all();
}

bool ModelWeights::differs(const std::string& name, const std::string& other) const {
    return name != other && stored_.contains(name) &&
           (!stored_.contains(other) || stored_.at(name).bytes != stored_.at(other).bytes);
}

Tensor ModelWeights::matrix(const std::string& name, int rows, int columns) {
    return tensor(name, {rows, columns});
}

Tensor ModelWeights::copiedMatrix(const std::string& name, int rows, int columns) {
    const Tensor table = matrix(name, rows, columns);
    return assumedHead_ ? table : Tensor(name, table.matrix());
}

Tensor ModelWeights::vector(const std::string& name, int size) {
    return tensor(name, {size});
}

Linear ModelWeights::linear(const std::string& name, int inputs, int outputs, bool biased) {
    return {matrix(name + ".weight", outputs, inputs).transposed(),
            biased ? vector(name + ".bias", outputs) : Tensor()};
}

Norm ModelWeights::layerNorm(const std::string& name, int width, double epsilon) {
    const bool tensorFlowNames = has(name + ".gamma");
    return {vector(name + (tensorFlowNames ? ".gamma" : ".weight"), width),
            vector(name + (tensorFlowNames ? ".beta" : ".bias"), width), static_cast<float>(epsilon)};
}

Norm ModelWeights::rmsNorm(const std::string& name, int width, double epsilon) {
    return {vector(name + ".weight", width), {}, static_cast<float>(epsilon)};
}

std::optional<Linear> ModelWeights::outputLayer(const std::string& name, const Tensor& embedding, bool tied) {
    if (const std::optional<std::string> start = findPrefix(name + ".weight");
        start && !(assumedHead_ && tied))
        return linear(*start + name, embedding.columns(), embedding.rows(), false);
    return tied ? std::optional(Linear{embedding.transposed()}) : std::nullopt;
}

void ModelWeights::requireFinite() const {
    for (const auto& [name, tensor] : used_) {
        // A product with ones adds the numbers up where they lie.
        const Matrix sums = kernels::product(Vector::Ones(tensor.columns()), tensor.stored().transposed());
        tensor.requireUnchanged();
        if (!std::isfinite(sums.sum()))
            throw Error("%1 is damaged: the tensor %2 holds numbers that are not finite.", source_, name);
    }
}

} // namespace attnlab
