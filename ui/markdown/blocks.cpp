#include "ui/markdown/blocks.h"

#include <algorithm>

namespace attnlab::markdown {

QString plainText(const Spans& spans) {
    QString text;
    for (const Span& span : spans)
        text += span.kind == Span::Kind::Break || span.kind == Span::Kind::Picture ? " " : span.text;
    return text.simplified();
}

Spans spansIn(const Blocks& blocks) {
    Spans spans;
    for (const Block& block : blocks) {
        std::ranges::copy(block.spans, std::back_inserter(spans));
        std::ranges::move(spansIn(block.children), std::back_inserter(spans));
    }
    return spans;
}

Spans takeSpans(Blocks& blocks, bool (*wanted)(const Span&)) {
    Spans taken;
    for (Block& block : blocks) {
        std::ranges::copy_if(block.spans, std::back_inserter(taken), wanted);
        std::erase_if(block.spans, wanted);
        std::ranges::move(takeSpans(block.children, wanted), std::back_inserter(taken));
    }
    return taken;
}

bool isBlank(const Block& block) {
    return block.kind == Block::Kind::Paragraph && std::ranges::all_of(block.spans, [](const Span& span) {
               return span.kind == Span::Kind::Break ||
                      (span.kind == Span::Kind::Text && span.text.trimmed().isEmpty());
           });
}

} // namespace attnlab::markdown
