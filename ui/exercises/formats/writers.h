#pragma once

#include "ui/exercises/exercise.h"

#include <QByteArray>

namespace attnlab::exercises {

/// A4, with each sheet on paper of its own when printed on both sides.
QByteArray questionsPdf(const QList<Sheet>& sheets);
QByteArray answersPdf(const QList<Sheet>& sheets);

enum class Working { LeftOut, Folded };

/// One page that needs no other file, and marks what is typed into it.
QByteArray selfCheckingHtml(const Sheet& sheet, Working working);
QByteArray answersHtml(const QList<Sheet>& sheets);

/// Cloze questions. With several sheets, each place on a sheet is a category for Moodle to draw from.
QByteArray moodleXml(const QList<Sheet>& sheets);

QByteArray exercisesJson(const QList<Sheet>& sheets);

} // namespace attnlab::exercises
