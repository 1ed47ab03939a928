// The heads of the …ForSequenceClassification, …ForTokenClassification and …ForImageClassification models.

#include "core/families/classifier.h"

#include "core/error.h"

#include <algorithm>

namespace attnlab {
namespace {

/// Of a head for a whole input. A token classifier is one layer, "classifier", in every family.
struct HeadLayout {
    const char* hidden = nullptr;
    Nonlinearity activation = Nonlinearity::Tanh;
    const char* output = "classifier";
    bool withMean = false;
};

std::optional<HeadLayout> headLayoutOf(const std::string& type) {
    constexpr HeadLayout roberta{.hidden = "classifier.dense", .output = "classifier.out_proj"};
    static const std::map<std::string, HeadLayout> layouts{
        {"bert", {.hidden = "pooler.dense"}},
        {"dinov2", {.withMean = true}},
        {"distilbert", {.hidden = "pre_classifier", .activation = Nonlinearity::Relu}},
        {"mpnet", roberta},
        {"roberta", roberta},
        {"vit", {}},
        {"xlm-roberta", roberta}};
    return layouts.contains(type) ? std::optional(layouts.at(type)) : std::nullopt;
}

bool namesTask(const ModelConfig& config, std::string_view task) {
    return std::ranges::any_of(config.texts("architectures"),
                               [&](const std::string& name) { return name.ends_with(task); });
}

std::vector<std::string> classLabels(const ModelConfig& config) {
    constexpr int mostLabels = 1 << 17;
    const Json names = config.section("id2label").empty() ? Json::object() : config.value("id2label");
    if (names.size() > mostLabels)
        throw Error("The classifier has more than %1 labels.", mostLabels);
    const int count =
        names.empty() ? config.size("num_labels", 2, mostLabels) : static_cast<int>(names.size());
    std::vector<std::string> labels;
    for (int index = 0; index < count; ++index) {
        const std::string key = std::to_string(index);
        const Json name = names.value(key, Json("LABEL_" + key));
        if (name.is_structured())
            config.refuse("id2label");
        labels.push_back(name.is_string() ? name.get<std::string>() : name.dump());
    }
    return labels;
}

/// As the pipelines of transformers choose it.
Classes::Scoring classScoring(const ModelConfig& config, std::size_t labels) {
    const std::string problem = config.text("problem_type", "single_label_classification");
    if (problem == "regression")
        return Classes::Scoring::None;
    if (problem != "single_label_classification" && problem != "multi_label_classification")
        config.refuse("problem_type");
    return problem == "multi_label_classification" || labels == 1 ? Classes::Scoring::Sigmoid
                                                                  : Classes::Scoring::Softmax;
}

} // namespace

void readClassifier(const ModelConfig& config, ModelWeights& weights, Blueprint& blueprint) {
    const std::optional<HeadLayout> family = headLayoutOf(config.text("model_type"));
    const bool perToken = namesTask(config, "ForTokenClassification");
    if (!family || !(perToken || namesTask(config, "ForSequenceClassification") ||
                     namesTask(config, "ForImageClassification")))
        return;
    const HeadLayout layout = perToken ? HeadLayout{} : *family;
    if (!weights.findPrefix(std::string(layout.output) + ".weight"))
        return;
    const auto layer = [&](const std::string& name, int inputs, int outputs) {
        return weights.linear(weights.prefix(name + ".weight") + name, inputs, outputs);
    };
    const std::vector<std::string> labels = classLabels(config);
    const int d = blueprint.info.width;
    blueprint.layers.classifier = {
        .withMean = layout.withMean,
        .hidden = layout.hidden != nullptr ? std::optional(layer(layout.hidden, d, d)) : std::nullopt,
        .activation = layout.activation,
        .output = layer(layout.output, layout.withMean ? 2 * d : d, static_cast<int>(labels.size()))};
    blueprint.info.classes = {labels, classScoring(config, labels.size()), perToken};
}

} // namespace attnlab
