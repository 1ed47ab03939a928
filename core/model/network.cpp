#include "core/model/network.h"

#include "core/math/kernels.h"
#include "core/model/resumed/shared_start.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace attnlab {
namespace {

/// Far past any model's length, and short enough to tokenize at once.
constexpr std::size_t maxTextBytes = 1 << 20;

const std::string& withinTextLimit(const std::string& text) {
    if (text.size() > maxTextBytes)
        throw Error("The text has %1 bytes; the limit is %2.", text.size(), maxTextBytes);
    return text;
}

int knownId(const Tokenizer& tokenizer, int id) {
    if (id < 0 || id >= tokenizer.size())
        throw Error("There is no token %1 in a vocabulary of %2.", id, tokenizer.size());
    return id;
}

std::vector<Token> knownTokens(const Tokenizer& tokenizer, const std::vector<int>& ids) {
    for (const int id : ids)
        knownId(tokenizer, id);
    return tokenizer.tokens(ids);
}

} // namespace

TracePtr Network::run(const Request& request, const StopRequested& stop) const {
    Draft draft;
    return run(request, stop, draft);
}

TracePtr Network::run(const Request& request, const StopRequested& stop, Draft& draft) const {
    RunRecord record = begin(request, stop);
    if (vocabulary_.unreadClassifier && !info_.classes)
        record.remarks.push_back(Message("This checkpoint's classifier is not read, so no label is shown."));
    if (vocabulary_.unmasked)
        record.remarks.push_back(
            Message("%1 has no causal mask, so each token also sees the later ones.", info_.name));
    const std::vector<Token> output = write(record, stop, draft);
    if (vocabulary_.chat && !request.chat && !request.sourceIds)
        record.remarks.push_back(Message("%1 is run without its chat template.", info_.name));
    if (!output.empty()) {
        std::vector<Token>& tokens = record.decoderTokens;
        tokens.insert(tokens.end(), output.begin(), output.end());
        record.written.assign(tokens.begin() + 1, tokens.end());
        tokens.pop_back();
        record.output = targetTokenizer().decode(idsOf(output));
    }
    if (info_.decoderLayers > 0) {
        // Cached decoding never computes the scores that the mask hides, so the trace is a pass of its own.
        recordDecoder(record, draft.earlier, stop);
    } else {
        record.output = fillMasks(record);
    }
    return std::make_shared<ModelTrace>(std::move(record));
}

RunRecord Network::begin(const Request& request, const StopRequested& stop) const {
    checkNumbers(request.intervention);
    RunRecord record{
        {.tape = {.whatIf = request.intervention, .heads = info_.heads, .keyHeads = info_.keyHeads}},
        std::static_pointer_cast<const Network>(shared_from_this()),
        request};
    if (vocabulary_.unmasked && request.intervention.masking == Masking::Causal)
        record.tape.whatIf.masking = Masking::None;
    if (info_.encoderLayers == 0) {
        record.decoderTokens = readInput(request);
    } else {
        Pass pass(record.tape, stop);
        record.encoderTokens =
            info_.picture ? readPicture(request, *info_.picture, pass) : readInput(request);
        encode(pass, record.encoderTokens);
        if (info_.decoderLayers > 0)
            record.decoderTokens = {targetToken(vocabulary_.start)};
    }
    record.promptLength = static_cast<int>(record.decoderTokens.size());
    return record;
}

std::vector<Token> Network::readPicture(const Request& request, const PictureInput& input, Pass& pass) const {
    if (!request.picture || !request.text.empty() || request.secondText || request.sourceIds)
        throw Error("%1 reads pictures, not text.", info_.name);
    pass.record({Kind::Encoder, Stage::Pixels}, patchRows(*request.picture, input), recipe::Given{});
    std::vector<int> ids(sourceTokenizer().size());
    std::iota(ids.begin(), ids.end(), 0);
    return sourceTokenizer().tokens(ids);
}

std::vector<Token> Network::readInput(const Request& request) const {
    if (request.picture)
        throw Error("%1 reads text, not pictures.", info_.name);
    const Tokenizer& tokenizer = sourceTokenizer();
    std::optional<std::string_view> second;
    if (request.secondText && !info_.readsPair)
        throw Error("%1 reads one text, not a pair.", info_.name);
    if (request.secondText)
        second = withinTextLimit(*request.secondText);
    if (request.chat && !vocabulary_.chat)
        throw Error("%1 has no chat template.", info_.name);
    if (request.chat && second)
        throw Error("A chat template takes one text, not a pair.");
    std::vector<Token> tokens = request.sourceIds ? knownTokens(tokenizer, *request.sourceIds)
                                : request.chat
                                    ? vocabulary_.chat->tokens(tokenizer, withinTextLimit(request.text))
                                    : tokenizer.encodeInput(withinTextLimit(request.text), second);
    if (std::ssize(tokens) > info_.maxTokens)
        throw Error("The text is too long: it has %1 tokens, and %2 reads at most %3.", tokens.size(),
                    info_.name, info_.maxTokens);
    if (request.sourceIds ? tokens.empty() : tokenizer.encode(request.text).empty())
        throw Error("The text is empty: there is nothing for %1 to read.", info_.name);
    return tokens;
}

int Network::room(const RunRecord& record) const {
    const bool translates = info_.encoderLayers > 0 && info_.decoderLayers > 0;
    const int least = translates ? 1 : 0;
    const int usual = std::max(2 * static_cast<int>(record.encoderTokens.size()) + 10, vocabulary_.leastRoom);
    const int asked = record.request.generate.value_or(translates ? usual : 0);
    if (asked < least)
        throw Error("The number of tokens to write must be at least %1, not %2.", least, asked);
    if (asked > 0 && info_.decoderLayers == 0)
        throw Error("%1 has no decoder, so it can't write text.", info_.name);
    if (asked > 0 && !info_.predictsWords)
        throw Error("%1 has no language-model head, so it can't write text.", info_.name);
    return std::min(asked, info_.maxTokens - record.promptLength + 1);
}

std::optional<std::vector<Token>> Network::forcedOutput(const RunRecord& record) const {
    const Request& request = record.request;
    if (!request.target && !request.targetIds)
        return std::nullopt;
    if (info_.decoderLayers == 0)
        throw Error("%1 has no decoder, so it can't write text.", info_.name);
    std::vector<Token> tokens = request.targetIds
                                    ? knownTokens(targetTokenizer(), *request.targetIds)
                                    : targetTokenizer().encode(withinTextLimit(*request.target));
    if (vocabulary_.opening && !request.targetIds)
        tokens.insert(tokens.begin(), targetToken(*vocabulary_.opening));
    if (info_.encoderLayers > 0)
        tokens.push_back(targetToken(vocabulary_.ends.front()));
    const int most = info_.maxTokens - record.promptLength + 1;
    if (std::ssize(tokens) > most)
        throw Error("The target is too long: it has %1 tokens, and %2 has room for %3.", tokens.size(),
                    info_.name, most);
    return tokens;
}

std::vector<Token> Network::write(RunRecord& record, const StopRequested& stop, Draft& draft) const {
    const std::optional<std::vector<Token>> forced = forcedOutput(record);
    int steps = forced ? static_cast<int>(forced->size()) : room(record);
    if (forced && record.request.generate)
        steps = std::min(steps, room(record));

    const std::map<int, int>& words = record.tape.whatIf.words;
    Decoding decoding(record, stop, draft.earlier);
    std::vector<Token> output;
    bool overruled = false;
    // A token that is forced for being the last is no part of a longer output.
    const int drafted = forced ? 0 : steps - (vocabulary_.rules.forcedLast.empty() ? 0 : 1);
    const auto choose = [&](int step) {
        if (step < drafted && step < std::ssize(draft.ids)) {
            overruled = overruled || draft.firstOverruled == step;
            return draft.ids[step];
        }
        const Vector logits = decoding.nextLogits();
        const int best = likeliest(logits, 1).at(0);
        const int chosen = likeliest(ruled(logits, decoding.progress(steps)), 1).at(0);
        overruled = overruled || chosen != best;
        return chosen;
    };
    for (int step = 0; step < steps; ++step) {
        if (words.contains(step))
            output.push_back(targetToken(words.at(step)));
        else if (forced)
            output.push_back((*forced)[step]);
        else
            output.push_back(targetToken(choose(step)));
        if (step < drafted && step == std::ssize(draft.ids)) {
            draft.ids.push_back(output.back().id);
            if (overruled && !draft.firstOverruled)
                draft.firstOverruled = step;
            if (draft.grew)
                draft.grew();
        }
        // A forced text may hold an end token, as chat transcripts do, and go on.
        if (isEnd(output.back().id) && (!forced || words.contains(step)))
            break;
        decoding.append(output.back().id);
    }
    if (overruled)
        record.remarks.push_back(
            Message("Not every token written is the likeliest: this checkpoint has rules "
                    "for generating, such as a penalty on repeats."));
    if (!forced && !output.empty())
        remarkOnEnding(record, output);
    // A forced text keeps its own labels, which show what was typed for an unknown token.
    return forced ? output : targetTokenizer().tokens(idsOf(output));
}

void Network::remarkOnEnding(RunRecord& record, const std::vector<Token>& output) const {
    const auto length = static_cast<int>(output.size());
    const bool ended =
        isEnd(output.back().id) && (vocabulary_.rules.forcedLast.empty() || length < room(record));
    if (ended && length == 1 && !record.tape.whatIf.words.contains(0))
        record.remarks.push_back(
            Message("The model stopped at once: the first token it wrote is its end token."));
    if (!ended && record.request.generate != length)
        record.remarks.push_back(
            Message("The output is cut off: the model had not finished at token %1, the limit.", length));
}

std::string Network::fillMasks(const RunRecord& record) const {
    std::vector<int> ids = idsOf(record.encoderTokens);
    if (!vocabulary_.mask || std::ranges::count(ids, *vocabulary_.mask) == 0)
        return {};
    for (int row = 0; row < std::ssize(ids); ++row)
        if (ids[row] == vocabulary_.mask)
            ids[row] = likeliest(record.tape.row({Kind::Encoder, Stage::Logits}, row), 1).at(0);
    return targetTokenizer().decode(ids);
}

std::vector<int> Network::likeliest(const Vector& logits, int count) const {
    if (!kernels::allFinite(logits))
        throw Error("The output layer of %1 gives numbers that are not finite: its weights are damaged.",
                    info_.name);
    // A table is often padded to a round size, with rows that stand for no token.
    const int size = std::min(static_cast<int>(logits.size()), targetTokenizer().size());
    const auto better = [&](int a, int b) { return logits(a) > logits(b); };
    std::vector<int> best;
    float toBeat = -INFINITY;
    for (int id = 0; id < size && count > 0; ++id) {
        if (logits(id) <= toBeat || std::ranges::count(vocabulary_.neverWritten, id) > 0)
            continue;
        best.insert(std::ranges::upper_bound(best, id, better), id);
        if (std::ssize(best) > count)
            best.pop_back();
        if (std::ssize(best) == count)
            toBeat = logits(best.back());
    }
    return best;
}

bool Network::isEnd(int id) const {
    return std::ranges::find(vocabulary_.ends, id) != vocabulary_.ends.end();
}

Token Network::targetToken(int id) const {
    return targetTokenizer().token(knownId(targetTokenizer(), id));
}

void Network::throwNoParameter(Site site) const {
    throw Error("%1 has no learned matrix for the stage “%2” (%3, layer %4, head %5).", info_.name,
                nameOf(site.stage), nameOf(site.kind), site.layer, site.head);
}

Decoding::Decoding(const RunRecord& begun, const StopRequested& stop, std::span<const TracePtr> earlier)
    : begun_(&begun), stop_(&stop), earlier_(earlier), ids_(idsOf(begun.decoderTokens)) {}

Vector Decoding::nextLogits() {
    const Tape& encoded = begun_->tape;
    // Under a wrong mask each new token changes the old rows, so nothing can be kept.
    if (encoded.whatIf.masking != Masking::Causal)
        cache_ = {};
    else if (cache_.length == 0)
        cache_ = cacheFrom(earlier_, *begun_, ids_);
    Tape tape{.whatIf = encoded.whatIf,
              .heads = encoded.heads,
              .keyHeads = encoded.keyHeads,
              .firstPosition = cache_.length};
    Pass pass(tape, *stop_, encoded, cache_);
    const auto fresh = std::span(ids_).subspan(cache_.length);
    begun_->network->decode(pass, fresh);
    cache_.length = static_cast<int>(ids_.size());
    return tape.row({Kind::Decoder, Stage::Logits}, static_cast<int>(fresh.size()) - 1);
}

WritingProgress Decoding::progress(int steps) const {
    const int written = static_cast<int>(ids_.size()) - begun_->promptLength;
    return {ids_, written, written + 1 == steps};
}

std::vector<int> idsOf(std::span<const Token> tokens) {
    std::vector<int> ids;
    for (const Token& token : tokens)
        ids.push_back(token.id);
    return ids;
}

double logProbabilityOf(const Vector& logits, int id, float temperature) {
    if (id < 0 || id >= logits.size())
        throw Error("There is no token %1 in a vocabulary of %2.", id, logits.size());
    const Eigen::ArrayXd x = (logits.cast<double>().array() - logits.maxCoeff()) / temperature;
    return x(id) - std::log(x.exp().sum());
}

} // namespace attnlab
