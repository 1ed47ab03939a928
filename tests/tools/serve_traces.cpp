// Keeps a model loaded for training/compare_transformers.py. Each line in is {"text", "second", "generate"};
// without "generate" the text is only tokenized. Each reply is a line of JSON, then every head's weights as
// raw floats, which JSON would take minutes to carry.

#include "core/model/model.h"
#include "core/trace/analysis.h"

#include <nlohmann/json.hpp>

#include <iostream>

using namespace attnlab;
using nlohmann::json;

namespace {

json idList(std::span<const Token> tokens) {
    json ids = json::array();
    for (const Token& token : tokens)
        ids.push_back(token.id);
    return ids;
}

void answer(const Model& model, const json& question) {
    Request request{.text = question.at("text")};
    if (question.value("second", json()).is_string())
        request.secondText = question["second"];
    json reply{{"ids", idList(model.sourceTokenizer().encodeInput(request.text, request.secondText))},
               {"heads", json::array()},
               {"written", json::array()}};
    std::vector<Matrix> matrices;
    if (question.contains("generate")) {
        request.generate = question["generate"];
        const TracePtr trace = model.run(request);
        if (!trace->written().empty())
            reply["written"] = idList(std::span(trace->written()).subspan(trace->promptLength() - 1));
        for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
            if (const Site logits{kind, Stage::Logits}; trace->has(logits)) {
                const Vector last = trace->row(logits, static_cast<int>(trace->queries(kind).size()) - 1);
                reply["logits"] = std::vector(last.begin(), last.end());
            }
            for (const Head head : headsOf(*trace, kind)) {
                const Matrix& weights = matrices.emplace_back(trace->matrix(siteOf(head, Stage::Weights)));
                reply["heads"].push_back({{"kind", nameOf(kind)},
                                          {"layer", head.layer},
                                          {"head", head.head},
                                          {"rows", weights.rows()},
                                          {"columns", weights.cols()}});
            }
        }
    }
    std::cout << reply << '\n';
    for (const Matrix& weights : matrices)
        std::cout.write(reinterpret_cast<const char*>(weights.data()),
                        weights.size() * std::streamsize{sizeof(float)});
    std::cout.flush();
}

} // namespace

int main(int count, char** arguments) {
    try {
        const ModelPtr model = loadModel(count == 2 ? arguments[1] : "");
        for (std::string line; std::getline(std::cin, line);)
            answer(*model, json::parse(line));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
