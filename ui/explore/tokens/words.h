#pragma once

#include "core/trace/trace.h"

#include <QStringList>

namespace attnlab::explore {

/// Each token's word, counted from 0. An import has only its labels' spelling to tell by.
QList<int> wordOfEach(const std::vector<Token>& tokens, bool imported);

/// Some of a word's pieces in one label, without the marks that join them.
QString wordLabel(const std::vector<Token>& tokens, const QList<int>& pieces, bool imported);

/// Whether most of the labels that have letters are in Arabic, Hebrew or a script like them.
bool readsRightToLeft(const QStringList& labels);

} // namespace attnlab::explore
