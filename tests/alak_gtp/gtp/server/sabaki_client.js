// Drives `alak gtp` through Sabaki's own libraries. Usage: node sabaki_client.js CHECK ALAK [ENGINE]
const assert = require('assert')
const {execFileSync} = require('child_process')
const fs = require('fs')
const Board = require('@sabaki/go-board')
const {Command, ControllerStateTracker} = require('@sabaki/gtp')
const sgf = require('@sabaki/sgf')

const [check, alak, engine = 'random'] = process.argv.slice(2)
const tracker = ControllerStateTracker.fromController(alak, ['gtp', engine, '--seed', '1'])
const {controller} = tracker

async function ask(text, onLine) {
  const response = await controller.sendCommand(Command.fromString(text), onLine)
  assert(!response.error, `${text}: ${response.content}`)
  return response.content
}

const drawn = board => board.signMap[0].map(sign => 'o.x'[sign + 1]).join('')
const plays = text => text.split(',').map(move => ({name: 'play', args: move.split(' ')}))

function mainLine(root) {
  const nodes = [root]
  while (nodes.at(-1).children.length) nodes.push(nodes.at(-1).children[0])
  return nodes
}

function candidates(line) {
  return line.split(/\s*info /).slice(1).map(part => {
    const [pairs, pv] = part.split(' pv ')
    const fields = [...pairs.matchAll(/(\S+) (\S+)/g)].map(match => match.slice(1))
    return {...Object.fromEntries(fields), pv: pv.split(' ')}
  })
}

const checks = {
  async starter() {
    const [root] = sgf.parse(execFileSync(alak, ['sgf', '--size', '13', '--komi', '0.5']).toString())
    const boardsize = root.data.SZ[0].split(':').map(Number)
    await tracker.sync({komi: Number(root.data.KM[0]), boardsize, history: plays('B C1')})
    assert.equal(await ask('alak-board'), '..x..........')
    assert.equal(await ask('get_komi'), '0.5')
  },

  async navigation() {
    const handicap = {name: 'set_free_handicap', args: ['B1', 'F1']}
    for (const [history, board] of [
      [plays('B C1,W E1,B B1,W pass,B pass'), '.xx.o..'],
      [plays('B C1,W E1,B B1,W F1'), '.xx.oo.'],
      [plays('B A1,B B1,W D1,W G1'), 'xx.o..o'],
      [[handicap, ...plays('W D1')], '.x.o.x.'],
      [[handicap], '.x...x.'],
      [[], '.......'],
    ]) {
      await tracker.sync({komi: 0, boardsize: [7, 1], history})
      assert.equal(await ask('alak-board'), board)
    }
  },

  async games() {
    let captures = 0
    for (let size = 2; size <= 25; size++) {
      for (let round = 0; round < 3; round++) {
        await ask(`rectangular_boardsize ${size} 1`)
        let board = Board.fromDimensions(size, 1)
        const vertices = []
        for (let sign = 1; await ask('alak-legal_moves'); sign = -sign) {
          const vertex = board.parseVertex(await ask(`genmove ${sign > 0 ? 'B' : 'W'}`))
          board = board.makeMove(sign, vertex, {preventSuicide: true, preventOverwrite: true})
          vertices.push(vertex)
          assert.equal(await ask('alak-board'), drawn(board))
        }
        const taken = [board.getCaptures(1), board.getCaptures(-1)]
        assert.equal(await ask('gogui-rules_captured_count'), taken.join(' '))
        captures += taken[0] + taken[1]

        const roots = sgf.parse(await ask('printsgf'))
        const nodes = mainLine(roots[0]).slice(1)
        assert.deepEqual(nodes.map(({data}) => sgf.parseVertex((data.B ?? data.W)[0])), vertices)
        roots[0].data.C = ['Saved by Sabaki: a ] and a \\']
        fs.writeFileSync('game.sgf', sgf.stringify(roots))
        await ask('clear_board')
        await ask('loadsgf game.sgf')
        assert.equal(await ask('alak-board'), drawn(board))
      }
    }
    assert(captures > 0)
  },

  async analysis() {
    for (const [dialect, winrate] of [['kata', /^(0\.\d+|1\.0+)$/], ['lz', /^(\d{1,4}|10000)$/]]) {
      await tracker.sync({komi: 0, boardsize: [9, 1], history: plays('B C1')})
      const legal = (await ask('alak-legal_moves')).split(' ')
      const updates = []
      await ask(`${dialect}-analyze W 5`, ({line}) => {
        // Sabaki ends an analysis by sending another command.
        if (line.startsWith('info ') && updates.push(line) === 3) ask('protocol_version')
      })
      assert(updates.length >= 3)
      const found = candidates(updates.at(-1))
      assert(found.length > 1 && found.some(each => Number(each.visits) >= 10))
      for (const each of found) {
        assert(legal.includes(each.move) && each.pv[0] === each.move)
        assert.match(each.winrate, winrate)
        assert.equal(Number.isFinite(Number(each.scoreLead)), dialect === 'kata')
      }

      const lines = (await ask(`${dialect}-genmove_analyze W 5`)).split('\n')
      assert.match(lines.at(-2), /^info /)
      const move = lines.at(-1).match(/^play (\w+)$/)[1]
      assert.deepEqual(tracker.state.history.at(-1), plays(`W ${move.toUpperCase()}`)[0])
    }
  },
}

controller.start()
checks[check]().then(
  () => controller.stop().then(() => console.log('passed')),
  error => {
    console.error(error)
    controller.kill()
    process.exit(1)
  },
)
