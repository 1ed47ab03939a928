#include "core/formats/classes_json.h"

#include "core/formats/json_writing.h"
#include "core/io/json_text.h"
#include "core/model/classes.h"

namespace attnlab {

std::string classesJson(const Trace& trace) {
    const Classes* classes = classesOf(trace);
    if (classes == nullptr)
        return {};
    std::string list;
    if (classes->perToken) {
        for (int row = 0; row < std::ssize(trace.queries(Kind::Encoder)); ++row)
            list += (row == 0 ? "" : ", ") + jsonString(bestClass(trace, row).label);
        return ",\n \"token_classes\": [" + list + "]";
    }
    for (const ClassScore& score : classScores(trace))
        list += std::string(list.empty() ? "" : ",") + "\n  {\"label\": " + jsonString(score.label) +
                ", \"logit\": " + Json(score.logit).dump() +
                ", \"probability\": " + (score.probability ? Json(*score.probability).dump() : "null") + "}";
    return ",\n \"classes\": [" + list + "]";
}

} // namespace attnlab
