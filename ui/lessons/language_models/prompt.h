#pragma once

// The model and the beginning of the sentence that this lesson's steps share.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::language_models {

/// The user's checkpoint if it suits the step, or else this tiny model.
ModelPtr checkpointOr(Page& page, const char* tiny = "tiny-gpt");

/// Sentences that suit the tiny models. An empty one leaves that language its running example.
struct Examples {
    QString english;
    QString chinese = "请给我一杯水。";
};

/// The typed sentence. For a tiny model, one of `examples` replaces the course's running example, whose rarer
/// characters it knows only as bytes; the footer then says so.
QString sentenceFor(Page& page, const Model& model, const Examples& examples = {});

/// A run on the whole sentence, of which the causal mask lets `row` see only a beginning.
struct Prompt {
    ModelPtr model;
    TracePtr trace;
    int row = 0;

    const std::vector<Token>& tokens() const { return trace->queries(Kind::Decoder); }
    int length() const { return static_cast<int>(tokens().size()); }
    Vector logits() const { return trace->row({Kind::Decoder, Stage::Logits}, row); }
    Token token(int id) const { return model->targetTokenizer().token(id); }
    /// The last few tokens that are read, as running text.
    QString ending() const;
};

/// How well a row suits a step: the higher the better.
using Suitability = double (*)(const Prompt&);
/// Several words have a fair chance there, so a draw has something to choose from.
double offersChoice(const Prompt& prompt);

/// Adds the slider for the row, which starts on the one that suits best.
Prompt choosePrompt(Page& page, Suitability suits = offersChoice, const Examples& examples = {});

/// Says in the footer what ⟨E9⟩ or 洋(1/2) is, if the prompt or its likeliest next tokens have such a one.
void noteByteTokens(Page& page, const Prompt& prompt);
void noteByteTokens(Page& page, std::span<const Token> shown);

/// The text's tokens with the pieces of each word or character joined. For a page that shows nothing that the
/// model computes, so the footer doesn't credit it.
QStringList wholeWords(Page& page, const ModelPtr& model, const QString& text);
/// Letters or whole Chinese characters: no punctuation, and no part of a character.
bool isWordLike(const Token& token);
/// Without the mark for the space before a word, which only the page on bytes needs.
Token withoutSpace(Token token);
QString nameOf(const Token& token);
QString quotedName(const Token& token);

/// The last tokens that are read, as chips, and a blank after them.
Node promptLine(const Page& page, const Prompt& prompt, bool withBlank = true);

} // namespace attnlab::lessons::language_models
