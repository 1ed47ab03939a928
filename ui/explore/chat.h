#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

/// Offers the model's chat template, and says whether the scene has it on.
bool choosesChat(Page& page, const ModelInfo& info);
/// Offers the controls for how much a decoder-only model writes. `usual` holds until the user says.
int tokensToWrite(Page& page, bool chat, int usual);
/// As page.run(), and reports each token that is written to the page's setup.
TracePtr watchedRun(Page& page, const ModelPtr& model, const Request& request);
/// Says so in the footer if the run is a chat, and offers to write the rest of its answer.
void offerAnswer(Page& page, const Subject& subject);

/// Turns the template on and hides its tokens, if the scene explores a checkpoint that has one and nothing
/// is chosen yet. It is for a user's choice in the window: a file or a command means what it says.
void preferChat(Scene& scene);

} // namespace attnlab::explore
