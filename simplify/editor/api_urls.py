from django.urls import include, path

from simplify.editor.api import drafts, suggestions, word_files, word_lists

of_a_draft = [
    path("", drafts.OneDraft.as_view(), name="draft"),
    path("lines/", drafts.Lines.as_view(), name="draft_lines"),
    path("lines/<int:number>/", drafts.OneLine.as_view(), name="draft_line"),
    path("versions/", drafts.Versions.as_view(), name="draft_versions"),
    path("document/", drafts.Original.as_view(), name="draft_document"),
    path("llm-rewrites/", drafts.LlmRewrites.as_view(), name="llm_rewrites"),
    path("proposals/", drafts.Proposals.as_view(), name="draft_proposals"),
    path("proposals/<int:number>/", drafts.OneProposal.as_view(), name="draft_proposal"),
    path("warnings/", drafts.Warnings.as_view(), name="draft_warnings"),
    path("file/", word_files.KeptFile.as_view(), name="draft_file"),
    path("tracked.docx", word_files.TrackedFile.as_view(), name="draft_tracked"),
    path("rewrite.txt", drafts.TextFile.as_view(), name="draft_text"),
    path("rewrite.docx", drafts.WordFile.as_view(), name="draft_docx"),
]
urlpatterns = [
    path("drafts/", drafts.Drafts.as_view(), name="drafts"),
    path("drafts/<int:id>/", include(of_a_draft)),
    path("word-lists/", word_lists.WordLists.as_view(), name="word_lists"),
    path("word-lists/<int:id>/", word_lists.OneWordList.as_view(), name="word_list"),
    path("suggestions/marks/", suggestions.Marks.as_view(), name="marks"),
    path("suggestions/words/", suggestions.Words.as_view(), name="word_suggestions"),
    path("suggestions/sentences/", suggestions.Sentences.as_view(), name="sentence_suggestions"),
]
