# `make tour` renders these sources, in this order, with their comments beside them.

TOUR := $(addprefix src/,core/pad.h core/game.h core/view.h \
	games/pong/classic.c games/pong/modern.c games/nibbles/classic.c \
	games/nibbles/field.h games/nibbles/move.c games/nibbles/round.c games/nibbles/modes.c \
	shell/shell.h shell/play.h shell/play.c shell/stage.c shell/shell.c \
	ports/gb/main.c ports/terminal/loop.c ports/web/loop.js)

# docco sorts its sources by name, so each is copied into a numbered folder.
$(BUILD)/tour/index.html: $(TOUR) $(wildcard tools/tour/*) mk/tour.mk $(NODE_MODULES)
	rm -rf $(@D) $(@D)-sources
	number=10; for file in $(TOUR); do \
		number=$$((number + 1)); folder=$(@D)-sources/$$number/$$(dirname $$file); \
		mkdir -p $$folder && cp $$file $$folder || exit; done
	cp tools/tour/index.md $(@D)-sources
	cd $(@D)-sources && ../npm/node_modules/.bin/docco --output ../tour \
		--template '$(CURDIR)/tools/tour/page.jst' --css '$(CURDIR)/tools/tour/tour.css' \
		$$(find * -type f) >/dev/null

.PHONY: tour
tour: $(BUILD)/tour/index.html

test-web: tour
