#include "app/dialogs/dialogs.hpp"
#include "app/dialogs/library_dialog.hpp"
#include "app/window/icons.hpp"

namespace scree {

namespace {

void list_mods(const MaterialSources& sources, LibraryEditor& library_editor, Notices& notices) {
    const ScrollingList list("mods");
    const std::vector<MaterialSources::Mod> mods = sources.mods();
    if (mods.empty()) dim_text("There are none yet.");
    for (const MaterialSources::Mod& mod : mods) {
        ImGui::PushID(static_cast<int>(&mod - mods.data()));
        try {
            if (bool is_on = mod.is_on; checkbox("##On", is_on)) MaterialSources::turn(mod, is_on);
        } catch (const std::runtime_error& error) {
            notices.show_error(error.what());
        }
        ImGui::SameLine();
        if (icon_button(icon::clear, "Delete"))
            library_editor.remove(library_editor.library().entry_of(mod.path));
        ImGui::SameLine();
        label_item(mod.name(), ImGui::GetContentRegionAvail().x, ImGui::GetColorU32(ImGuiCol_Text));
        ImGui::PopID();
    }
}

}  // namespace

void draw_mods(Gui& gui, UiState& ui, const MaterialSources& sources, LibraryEditor& library_editor,
               Notices& notices, Page* page) {
    begin_dialog(gui, ui, "Mods", {560, 420});
    if (page != nullptr) {
        text("A material file that you open is kept here, and loaded whenever the page opens.");
        if (primary_button("Add a mod")) page->pick_file();
    } else {
        text("A material file in this folder is loaded whenever the window opens:");
        dim_text(sources.mod_folder().string());
        if (button("Copy the path")) ImGui::SetClipboardText(sources.mod_folder().string().c_str());
        std::error_code ignored;
        create_directories(sources.mod_folder(), ignored);
    }
    draw_library_undo(library_editor);
    ImGui::Separator();

    list_mods(sources, library_editor, notices);
    end_panel();
}

}  // namespace scree
