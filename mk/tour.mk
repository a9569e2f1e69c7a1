# `make tour` renders these sources, in this order, with their comments beside them. Each has one
# line "// # Title".

TOUR := $(addprefix src/,core/pad.h core/game.h core/view.h \
	games/pong/classic.c games/pong/modern.c games/pong/collisions.c games/pong/player.c \
	games/nibbles/classic.c games/nibbles/field.h games/nibbles/move.c games/nibbles/rules.c \
	games/nibbles/ai/search/master.c games/nibbles/ai/search/voronoi.c games/pong/ai/search/master.c \
	match/match.h match/match.c net/input_log.h net/rollback.h \
	shell/shell.h shell/state.h shell/screen.h shell/screens/play.c store/store.h store/medium.h \
	ports/gb/main.c ports/terminal/loop.c ports/web/loop.js) examples/bricks/bricks.c

# docco sorts its sources by name, so each is copied into a numbered folder. It tells a page only its
# own title, so the template is given all of them.
$(BUILD)/tour/index.html: $(TOUR) $(wildcard tools/tour/*) mk/tour.mk $(NODE_MODULES)
	rm -rf $(@D) $(@D)-sources
	number=10; for file in $(TOUR); do \
		number=$$((number + 1)); folder=$(@D)-sources/$$number/$$(dirname $$file); \
		mkdir -p $$folder && cp $$file $$folder || exit; done
	cp tools/tour/index.md $(@D)-sources
	{ echo '<% const titles = ['; sed -n 's|^// # \(.*\)|"\1",|p' $(TOUR); printf ']; %%>'; \
		cat tools/tour/page.jst; } >$(@D).jst
	cd $(@D)-sources && ../npm/node_modules/.bin/docco --output ../tour --template ../tour.jst \
		--css '$(CURDIR)/tools/tour/tour.css' $$(find * -type f) >/dev/null

.PHONY: tour
tour: $(BUILD)/tour/index.html

test-web: tour
