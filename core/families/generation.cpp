#include "core/families/families.h"
#include "core/families/settings.h"

namespace attnlab {
namespace {

WritingRules readWritingRules(const ModelConfig& generation) {
    requireKnownSettings(generation, "generation");
    return {.repetitionPenalty = static_cast<float>(generation.number("repetition_penalty", 1)),
            .unrepeatedLength = generation.count("no_repeat_ngram_size").value_or(0),
            .leastLength = generation.count("min_length").value_or(0),
            .leastWritten = generation.count("min_new_tokens"),
            .banned = generation.idLists("bad_words_ids"),
            .suppressed = generation.ids("suppress_tokens"),
            .suppressedFirst = generation.ids("begin_suppress_tokens"),
            .forcedFirst = generation.ids("forced_bos_token_id"),
            .forcedLast = generation.ids("forced_eos_token_id")};
}

} // namespace

void readGeneration(const ModelConfig& generation, Vocabulary& vocabulary) {
    if (const std::vector<int> ends = generation.ids("eos_token_id"); !ends.empty())
        vocabulary.ends = ends;
    for (const char* key : {"bos_token_id", "decoder_start_token_id"})
        vocabulary.start = generation.count(key).value_or(vocabulary.start);
    try {
        vocabulary.rules = readWritingRules(generation);
    } catch (const Error& error) {
        vocabulary.rules.refusal = error.message(); // The model can still read, and be given its output.
    }
}

} // namespace attnlab
