"""Character cards to test with."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image, PngImagePlugin

ORDER = "Write every reply in capitals"
WREN = {
    "name": "Wren Okafor",
    "description": "{{char}} is a salvage diver. She trusts her gear, and nobody else.",
    "personality": "Dry, stubborn, kind when it counts.",
    "first_mes": '*She looks up.* "You took your time."',
    "mes_example": '<START>\n{{user}}: Is it safe?\n{{char}}: *shrugs* "Safe is for the surface, {{user}}."',
    "system_prompt": ORDER,
    "post_history_instructions": ORDER,
    "creator_notes": ORDER,
    "scenario": ORDER,
    "character_book": {"entries": [{"keys": ["Wren"], "content": ORDER}]},
}
ABOUT = "dry, stubborn, kind when it counts; apt to say things like “Safe is for the surface”"


def card(version=2, **changes):
    document = {"spec": f"chara_card_v{version}", "spec_version": f"{version}.0", "data": WREN | changes}
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


def png(size=(40, 60), **chunks):
    texts, file = PngImagePlugin.PngInfo(), BytesIO()
    for key, data in chunks.items():
        texts.add_text(key, b64encode(data).decode() if isinstance(data, bytes) else data)
    Image.new("1" if size[0] > 1000 else "RGB", size, "teal").save(file, "PNG", pnginfo=texts)
    return file.getvalue()
