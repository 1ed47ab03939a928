#include "ui/window/lessons/lesson_list.h"

#include "ui/course/course.h"

#include <QListWidget>

namespace attnlab {
namespace {

constexpr int stepRole = Qt::UserRole;
constexpr int isLessonRole = Qt::UserRole + 1;

void showCurrentStep(QListWidget& list, const Scene& scene) {
    for (int row = 0; row < list.count(); ++row) {
        QListWidgetItem* item = list.item(row);
        const QString step = item->data(stepRole).toString();
        const bool inLesson = step.startsWith(scene.chapter() + '/');
        if (item->data(isLessonRole).toBool()) {
            QFont font = list.font();
            font.setPixelSize(16);
            font.setBold(inLesson);
            item->setFont(font);
        } else {
            item->setHidden(!inLesson);
            if (step == scene.step)
                list.setCurrentItem(item);
        }
    }
}

} // namespace

QWidget* makeLessonList(Workspace& workspace) {
    auto* list = new QListWidget;
    list->setObjectName("lessonList");
    list->setAccessibleName(i18n("Lessons"));
    list->setFixedWidth(232);
    list->setFocusPolicy(Qt::TabFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    int number = 0;
    for (const Chapter& lesson : course()) {
        auto* heading = new QListWidgetItem(QString("%1  %2").arg(++number).arg(i18n(lesson.title)), list);
        heading->setData(stepRole, lesson.idOf(lesson.steps.front()));
        heading->setData(isLessonRole, true);
        heading->setSizeHint({0, 38});
        for (const Step& step : lesson.steps) {
            const bool deeper = step.road == Road::Deeper;
            auto* item = new QListWidgetItem("     " + QString(deeper ? "↳ " : "") + i18n(step.label), list);
            item->setToolTip(deeper ? i18n("%1 · going deeper", i18n(step.title)) : i18n(step.title));
            item->setData(stepRole, lesson.idOf(step));
            item->setForeground(workspace.theme().muted);
        }
    }
    const auto follow = [list, &workspace] { showCurrentStep(*list, workspace.scene()); };
    const auto open = [&workspace, follow](const QListWidgetItem* item) {
        workspace.apply([id = item->data(stepRole).toString()](Scene& scene) { scene.setStep(id); });
        follow();
    };
    QObject::connect(list, &QListWidget::itemClicked, list, open);
    QObject::connect(list, &QListWidget::itemActivated, list, open);
    QObject::connect(&workspace, &Workspace::sceneChanged, list, follow);
    follow();
    return list;
}

} // namespace attnlab
