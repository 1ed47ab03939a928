#include "core/training/files/learn_byte_pairs.h"

#include "core/io/unicode.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace attnlab {
namespace {

constexpr int fewestUses = 3;

bool isWithinCharacter(const std::string& bytes) {
    return std::all_of(bytes.begin() + 1, bytes.end(), [](char byte) { return (byte & 0xC0) == 0x80; });
}

/// A token that held the end of one character and the start of the next could not be labelled.
bool keepsCharactersApart(const std::string& bytes) {
    return isWithinCharacter(bytes) || validUtf8(bytes) == bytes;
}

class PairCounter {
public:
    explicit PairCounter(const std::map<std::string, int>& wordCounts) {
        for (int byte = 0; byte < 256; ++byte)
            pieces_.emplace_back(1, static_cast<char>(byte));
        for (const auto& [text, uses] : wordCounts) {
            Word& word = words_.emplace_back(Word{{}, uses});
            for (const char byte : text)
                word.pieces.push_back(static_cast<unsigned char>(byte));
            count(words_.size() - 1, uses, std::nullopt);
        }
        offerRisen();
    }

    std::optional<BytePair> mergeCommonest() {
        while (!offers_.empty()) {
            const auto [offered, order] = offers_.top();
            offers_.pop();
            const Key key = ~order;
            // Counts fall without a new offer, so a stale one goes back with the present count.
            if (const long long uses = pairs_[key].uses; uses != offered) {
                offer(key);
                continue;
            }
            BytePair pair(pieces_[key >> 16], pieces_[key & 0xFFFF]);
            const std::string joined = pair.first + pair.second;
            if (keepsCharactersApart(joined) && spelt_.insert(joined).second) {
                pieces_.push_back(joined);
                merge(key);
                return pair;
            }
        }
        return std::nullopt;
    }

private:
    using Key = std::uint32_t;

    struct Word {
        std::vector<Key> pieces;
        int uses = 0;
    };
    struct Tally {
        long long uses = 0;
        std::vector<std::size_t> words; ///< It was once in each.
    };

    /// Notes the word under its pairs that have the piece `fresh`, or under all of them.
    void count(std::size_t index, int uses, std::optional<Key> fresh) {
        const std::vector<Key>& pieces = words_[index].pieces;
        for (std::size_t i = 1; i < pieces.size(); ++i) {
            const Key key = pieces[i - 1] << 16 | pieces[i];
            Tally& tally = pairs_[key];
            tally.uses += uses;
            if (uses < 0 || (fresh && pieces[i - 1] != fresh && pieces[i] != fresh))
                continue;
            if (tally.words.empty())
                risen_.push_back(key);
            if (tally.words.empty() || tally.words.back() != index)
                tally.words.push_back(index);
        }
    }

    void merge(Key key) {
        const auto fresh = static_cast<Key>(pieces_.size() - 1);
        for (const std::size_t index : std::exchange(pairs_[key].words, {})) {
            Word& word = words_[index];
            std::vector<Key> merged;
            for (const Key piece : word.pieces) {
                if (!merged.empty() && (merged.back() << 16 | piece) == key)
                    merged.back() = fresh;
                else
                    merged.push_back(piece);
            }
            count(index, -word.uses, fresh);
            word.pieces = std::move(merged);
            count(index, word.uses, fresh);
        }
        offerRisen();
    }

    void offer(Key key) {
        const long long uses = pairs_[key].uses;
        // A rare character is still better whole.
        if (uses >= fewestUses || (uses > 0 && isWithinCharacter(pieces_[key >> 16] + pieces_[key & 0xFFFF])))
            offers_.emplace(uses, ~key);
    }

    void offerRisen() {
        for (const Key key : std::exchange(risen_, {}))
            offer(key);
    }

    std::vector<std::string> pieces_;
    std::unordered_set<std::string> spelt_;
    std::vector<Word> words_;
    std::unordered_map<Key, Tally> pairs_;
    std::vector<Key> risen_;
    std::priority_queue<std::pair<long long, Key>>
        offers_; ///< Of equally common pairs, the earlier pieces win.
};

} // namespace

std::vector<BytePair> learnBytePairs(const std::map<std::string, int>& wordCounts, int most,
                                     const StopRequested& stop) {
    PairCounter counter(wordCounts);
    std::vector<BytePair> merges;
    while (std::ssize(merges) < most) {
        throwIfStopped(stop);
        const std::optional<BytePair> pair = counter.mergeCommonest();
        if (!pair)
            break;
        merges.push_back(*pair);
    }
    return merges;
}

} // namespace attnlab
