"""LibreOffice Writer, accepting or refusing every tracked change as its menu does."""

import shutil
import subprocess
from xml.sax.saxutils import escape

from tests.needs import require

MACRO = """
Sub Review(folder)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  Dim kind(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  kind(0).Name = "FilterName" : kind(0).Value = "MS Word 2007 XML"
  file = Dir(folder & "/in/*.docx")
  Do While file <> ""
    For Each choice In Array("Accept", "Reject")
      doc = StarDesktop.loadComponentFromURL(folder & "/in/" & file, "_blank", 0, hidden())
      createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch( _
        doc.CurrentController.Frame, ".uno:" & choice & "AllTrackedChanges", "", 0, Array())
      doc.storeToURL(folder & "/" & choice & "-" & file, kind())
      doc.close(True)
    Next
    file = Dir()
  Loop
End Sub
"""


def review(files, folder):
    """Return each named DOCX file as it is saved after accepting all, and after refusing all."""
    require(shutil.which("soffice"), "LibreOffice")
    (folder / "in").mkdir()
    for name, data in files.items():
        (folder / "in" / f"{name}.docx").write_bytes(data)
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=300)
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
        f'script:language="StarBasic">{escape(MACRO)}</script:module>'
    )
    macro = f'macro:///Standard.Module1.Review("{folder.as_uri()}")'
    subprocess.run([*office, macro], check=True, timeout=600)
    return {
        name: [(folder / f"{choice}-{name}.docx").read_bytes() for choice in ("Accept", "Reject")]
        for name in files
    }
