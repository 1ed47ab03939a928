#pragma once

#include "core/error.h"
#include "core/model/picture.h"
#include "core/trace/trace.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace attnlab {

enum class Architecture { Seq2seq, Attention, Transformer };

enum class PositionScheme { None, Sinusoidal, Learned, Rotary, Bias };

/// What a classifier tells apart.
struct Classes {
    enum class Scoring {
        Softmax, ///< One label applies.
        Sigmoid, ///< Each label has a probability of its own: several may apply, or there is only one.
        None,    ///< A regression: the logits are the result.
    };

    std::vector<std::string> labels;
    Scoring scoring = Scoring::Softmax;
    bool perToken = false;
};

struct ModelInfo {
    std::string name;
    Architecture architecture = Architecture::Transformer;
    std::string sourceLanguage; ///< "zh", "en"; empty if not known.
    std::string targetLanguage;
    int width = 0;  ///< Of an embedding.
    int hidden = 0; ///< A GRU's state, or the feed-forward layer.
    int encoderLayers = 0;
    int decoderLayers = 0;
    int heads = 0;
    int maxTokens = 0;
    long long parameters = 0;

    std::string family; ///< Of a checkpoint: "GPT-2", "BERT", "T5"… Empty for a bundled model.
    PositionScheme positions = PositionScheme::None;
    int headWidth = 0;
    int keyHeads = 0;          ///< Fewer than `heads` where heads share their keys and values.
    bool preNorm = false;      ///< Each norm comes before its sublayer, not after the residual.
    bool predictsWords = true; ///< Whether runs have Logits. An encoder's predict the row's own token.
    bool hasChatTemplate = false;
    bool readsPair = false;
    std::string maskToken; ///< What to type for an encoder to fill in; empty if it can't.
    std::optional<Classes> classes;
    std::optional<PictureInput> picture; ///< Set if it reads pictures, and no text.

    /// Heads with the same result share their keys and values.
    int keyHeadOf(int head) const { return head / (heads / keyHeads); }
};

struct Request {
    std::string text;
    std::optional<std::string> secondText;     ///< For models that read a sentence pair.
    std::optional<std::vector<int>> sourceIds; ///< In place of the text, special tokens included.
    std::optional<std::string> target;         ///< Forces the decoder's text.
    std::optional<std::vector<int>> targetIds; ///< The same as ids, with no start or end token.
    bool chat = false;                         ///< Puts the text into the checkpoint's chat template.
    std::optional<int> generate;               ///< The most tokens to write.
    Intervention intervention;
    std::optional<Picture> picture; ///< In place of the text, for a model that reads pictures.

    bool operator==(const Request&) const = default;
};

/// Immutable, and safe to run from several threads.
class Model : public std::enable_shared_from_this<Model> {
public:
    virtual ~Model() = default;

    virtual const ModelInfo& info() const = 0;
    virtual const Tokenizer& sourceTokenizer() const = 0;
    virtual const Tokenizer& targetTokenizer() const = 0;

    /// Decodes greedily, or as forced, then traces one pass over the whole output.
    virtual TracePtr run(const Request& request, const StopRequested& stop = {}) const = 0;

    /// The learned matrix W that makes a site as x·W (inputs × outputs; only the head's columns for
    /// Query, Key and Value), or the table for Embedding. Throws Error where there is none.
    virtual Matrix parameter(Site site) const = 0;
};

using ModelPtr = std::shared_ptr<const Model>;

/// Opens a model's folder. Throws an Error that names the file and the fault.
ModelPtr loadModel(const std::filesystem::path& folder, const StopRequested& stop = {});

} // namespace attnlab
