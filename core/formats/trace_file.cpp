#include "core/formats/trace_file.h"

#include "core/formats/classes_json.h"
#include "core/formats/json_writing.h"
#include "core/model/model.h"
#include "core/trace/analysis.h"

#include <array>

namespace attnlab {
namespace {

constexpr std::array traceKinds{Kind::Encoder, Kind::Decoder, Kind::Cross};

template <class Print>
std::string jsonListOf(std::span<const Token> tokens, Print print) {
    std::string list;
    for (const Token& token : tokens)
        list += (list.empty() ? "" : ", ") + print(token);
    return "[" + list + "]";
}

std::string jsonLabels(std::span<const Token> tokens) {
    return jsonListOf(tokens, [](const Token& token) { return jsonString(token.text); });
}

void checkFitsInJson(const Trace& trace) {
    constexpr long long most = 1 << 27;
    long long weights = 0;
    for (const Kind kind : traceKinds)
        weights +=
            std::ssize(headsOf(trace, kind)) * std::ssize(trace.queries(kind)) * std::ssize(trace.keys(kind));
    if (weights > most)
        throw Error("This trace has %1 weights, and JSON is limited to %2. Write it as .npz instead.",
                    weights, most);
}

void appendHeadJson(std::string& json, const Trace& trace, Head head) {
    json += "\n  {\"kind\": " + jsonString(nameOf(head.kind)) + ", \"layer\": " + std::to_string(head.layer) +
            ", \"head\": " + std::to_string(head.head) +
            ",\n   \"queries\": " + jsonLabels(trace.queries(head.kind)) +
            ",\n   \"keys\": " + jsonLabels(trace.keys(head.kind));
    for (const Stage stage : {Stage::Scores, Stage::Weights})
        if (trace.has(siteOf(head, stage)))
            appendJsonMatrix(json += ",\n   " + jsonString(nameOf(stage)) + ": ",
                             trace.matrix(siteOf(head, stage)));
    json += "}";
}

} // namespace

std::string traceJson(const Trace& trace) {
    checkFitsInJson(trace);
    std::span<const Token> input = trace.queries(Kind::Encoder);
    if (input.empty())
        input = std::span(trace.queries(Kind::Decoder))
                    .first(std::min<std::size_t>(trace.promptLength(), trace.queries(Kind::Decoder).size()));

    std::string json =
        "{\"model\": " + (trace.model() ? jsonString(trace.model()->info().name) : "null") +
        ",\n \"tokens\": " + jsonLabels(input) +
        ",\n \"ids\": " + jsonListOf(input, [](const Token& token) { return std::to_string(token.id); }) +
        ",\n \"output\": " + jsonString(trace.output()) + classesJson(trace) + ",\n \"attention\": [";
    for (const Kind kind : traceKinds) {
        for (const Head head : headsOf(trace, kind)) {
            json += json.back() == '[' ? "" : ",";
            appendHeadJson(json, trace, head);
        }
    }
    json += "]}\n";
    return json;
}

} // namespace attnlab
