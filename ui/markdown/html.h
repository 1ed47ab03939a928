#pragma once

// The little HTML that slides are written with. A tag is its name, such as "div" or "/div".

#include "ui/markdown/blocks.h"

#include <optional>

namespace attnlab::markdown {

/// Turns the tags that shape blocks into Markdown.
class BlockTags {
public:
    /// Nothing for a tag that stands within a line.
    std::optional<QString> markdownFor(const QString& tag);

private:
    bool numbered_ = false;
};

void applyInlineTag(const QString& tag, Emphasis& emphasis);

/// Each <div> and </div> is an empty paragraph with that label. One that holds only other divisions becomes
/// columns, which is what slides nest them for, and the others give way to their content.
Blocks withDivisionsResolved(Blocks blocks);

} // namespace attnlab::markdown
