#pragma once

namespace attnlab {

class Page;

namespace explore {

/// Each input token's share in one prediction, by one method or by four.
void wordsView(Page& page);

} // namespace explore
} // namespace attnlab
