/**
 * The activity lexicon: one activity a line, as its ratings from 0 to 10 and then its names.
 * The columns are those of attributes.ts, in that order: body | legs | arms | posture.
 *
 * The ratings are model-labelled, from what each activity means and from general biomechanics.
 * None comes from a recording. Inflections, word order and filler words need no synonym.
 */
export const ACTIVITY_TABLE = `
# Postures and rest
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  0.5   0   0   0   0 0.5   0   0 | 0.5   0   0   5 |   1 0.5   0 0.5   0   0 2.5 1.5   0 |   0   0   0   0 | standing, standing still, standing up straight, standing quietly, standing upright, standing relaxed, upright, quiet standing, standing in place
  0.5   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 4.5   0 | 1.5   0   9   0 | sitting, sitting still, sitting up straight, seated, sitting quietly, sitting relaxed, sitting and relaxing, sitting on chair, sedentary
  0.5   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   3   3   0 | 0.5   0   4   0 | staying still, stay, still, idle, stationary, static, motionless, inactive, inactivity, no activity, no movement, no motion, not moving, doing nothing, stop, pause, immobile, holding still, no action
    0   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5   4   0 |   3   0   8   0 | resting, relaxing, at rest, taking a break, recovery, break, taking a rest
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5   5   0 |  10   0  10   2 | lying, lying down, laying, laying down, lying still, lying in bed, lying flat, lying quietly, bed rest, lying down in bed
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5   5   0 |  10   0  10   0 | lying on back, supine, lying supine, lying face up
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   5 5.5   0 |  10   1  10  10 | lying on side, lying sideways, side lying, lateral lying
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   5 5.5   0 |  10   1  10  10 | lying on right side, lying right
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   5 5.5   0 |  10   1  10  10 | lying on left side, lying left
    0   0   0   0   0   0   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   6   5   0 |  10  10  10 0.5 | lying on stomach, prone, lying prone, lying face down, lying on front, lying on belly
    0   0   0   0   0   0   0   0 |   0   0   0   5 |   0   0   0   0   0   0   5   5   0 |  10   1  10   5 | sleeping, asleep, napping, dozing, taking a nap
    3   0   0   0   0   7   8   0 | 3.5   0   0   5 |   4   2   2   6   0   0 3.5   5   0 |  10   2  10   5 | turning in bed, rolling over, tossing and turning, rolling in bed, turning over
    0   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 4.5   0 |   5   0 9.5   0 | reclining, lounging, semi reclined, sitting on sofa, sitting on couch, sunbathing
  0.5   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 4.5   0 | 0.5 2.5   9   0 | slouching, sitting hunched
  0.5   0   0   0   0 0.5   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5   4   0 |   0 1.5  10   0 | sitting on floor, sitting cross legged
    0   0   0   0   0   0   0   0 |   0   0   0   5 |   0   0   0   0   0   0 3.5   4   0 |   0   0 9.5   0 | meditating, meditation, mindfulness
  0.5 0.5   5   0   0   1   0   0 |   0   0   0   5 | 0.5   0   0   0   0   0 3.5   4   0 |   0   0 9.5   0 | deep breathing, breathing, breathing exercise
  0.5   0   0   0   0 0.5   0   0 | 0.5   0   0   5 |   1 0.5   0 0.5   0   0 2.5 2.5   0 |   0   1 2.5   0 | kneeling
    1   0   0   0   0   2   3   0 | 0.5   0   0   5 | 1.5 0.5   0 0.5   0   0   6   7   2 |   0 2.5   5   0 | praying
    1   0   0   0   0 0.5   0   0 |   1   0   0   5 |   1 0.5   0 0.5   0   0   2   4   0 | 1.5 3.5 9.5   0 | crouching, hunkering down
  0.5   0   0   0   0 0.5   0   0 | 0.5   0   0   5 |   1 0.5   0 0.5   0   0 3.5   3   0 |   1   0 0.5   0 | leaning, leaning against wall
  1.5   0   0   0   0   1   3   0 | 1.5 0.5   0   5 |   2   1   0 1.5   0   0 2.5 2.5   0 |   0   0   0   0 | waiting, queuing, standing in line, standing in queue, bus stop, waiting at bus stop, waiting for bus, waiting for train
  1.5   0   2   0   0 1.5   6   0 |   2   0   0   5 |   3   5 2.5 3.5   4   0 3.5   5 1.5 | 1.5   0   9   0 | fidgeting, restless
    2   9   8   1   0 0.5   2   0 | 3.5   0   0   5 |   1 0.5   0 0.5   0   0 3.5 4.5   0 | 1.5   0   9   0 | tapping foot, jiggling leg, shaking leg
  1.5   0   8   0   0 0.5   0   2 |   1   0   0   5 | 3.5  10   2 2.5   0   0 3.5 4.5   0 | 1.5   0   7   0 | shivering, trembling, tremor, hand tremor, shaking
    6   9   6   2   2   5   4   0 |   6   0   0   5 | 7.5 8.5   6   5   0   0 3.5   5   0 |  10   0  10   5 | seizure, convulsing, convulsions
    0   0   0   0   0   0   0   0 |   0   0   0   5 |   0   0   0   0   0   0 4.5   5   0 |   5   0   5   0 | off wrist, not worn, off body, non wear, not wearing, unworn, device off, watch off, device on table, phone on table, watch on table, charging
  0.5   0   0   0   0 0.5 0.5   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0   4   5   0 |   1 0.5   9   0 | idle hands, hands at rest, resting hands, hands still, hands on table, hands in lap
  1.5   1 0.5 0.5 0.5 1.5 4.5   0 | 1.5 1.5 0.5   5 | 2.5 1.5   1   3   1   1   3 2.5 0.5 | 0.5 0.5   3   0 | resting between sets, resting between exercises, rest period, catching breath
    2   1   1 0.5   1 2.5   6 0.5 |   2   2 0.5   5 | 3.5   3 2.5   4 3.5 1.5   4 4.5   1 |   1   1   5   0 | daily life, everyday life, daily living, activities of daily living, free living, everyday activities, daily routine, mixed activity
  1.5   0   0   0   0 3.5   7   0 | 1.5   0   0   5 |   3 1.5   1 4.5   1   0 5.5 5.5   2 |   9 0.5  10   3 | waking up, awakening

# Walking
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  5.5 5.5   9   4 4.5   3 0.5   0 |   6  10   4   5 | 5.5 4.5   2   3   0   8   2   1   0 |   0 0.5   1   0 | walking, normal walking, level walking, ambulating, ambulation, gait, on foot, going for a walk, taking a walk, stepping, overground walking
  5.5 5.5  10   4 4.5 2.5   0 0.5 |   6  10   4   5 | 5.5 4.5   2   3   0   8   2   1   0 |   0 0.5   1   0 | treadmill, treadmill exercise
  4.5 4.5   8   3 3.5 2.5 1.5   0 |   5  10 2.5   5 | 4.5   4 1.5 2.5   0 6.5   2   1   0 |   0 0.5   1   0 | strolling, ambling, sauntering, promenading
    7   7 9.5 5.5   6   5 0.5   0 | 7.5  10 5.5   5 | 7.5 5.5   3 3.5   0  10   4   4   0 |   0 0.5   1   0 | power walking, speed walking, race walking, striding
    6   6   9 4.5   5   4 0.5   0 | 6.5  10 4.5   5 |   7 4.5   5   4   0  10   4   4   0 |   0   1   1   0 | nordic walking, pole walking, walking with poles
  5.5   5   7 4.5   5   4   2   0 |   6  10 3.5   6 | 5.5 4.5   2   3   0   7   2 1.5   0 |   0 1.5   2   0 | hiking, trekking, rambling, backpacking, hill walking
  6.5   6  10   6 5.5   3 0.5   0 |   7  10   4   5 |   7 4.5 3.5   3   0  10   3 2.5   0 |   0 0.5   2   0 | marching, parading
  4.5   5   9   3 3.5   3 0.5   0 | 5.5   8   0   5 | 4.5 4.5   2   3   0   6   2   2   0 |   0 0.5 2.5   0 | marching in place, walking in place, stepping in place, marching on the spot
  3.5   4   4   2 2.5   3   5   0 |   4   6 1.5   5 |   4   3   2   3   0   4 2.5   2   0 |   0 0.5 0.5   0 | moving around, moving about, walking around, wandering, milling about, pottering, moving, puttering, light activity, walking about, walking around room
  4.5 4.5 6.5   3 3.5 3.5   3   0 |   5  10 2.5   5 | 4.5   4 1.5 2.5   0 5.5   2   1   0 |   0 0.5   1   0 | pacing, walking back and forth
  3.5   5   7 1.5   2   2 1.5   0 |   4 8.5 1.5   5 |   3   4 1.5 2.5   0   3   2   1   0 |   0 1.5   1   0 | shuffling, shuffling gait
  4.5   4 6.5 3.5 3.5 4.5 1.5   0 |   5  10   2   5 | 4.5   4 1.5 2.5   0   5   2   1   0 |   0   1   1   0 | limping, hobbling
  5.5 4.5   3 4.5 3.5   6   6   0 | 5.5   8 2.5   5 |   6   4   4 4.5   0   3   2 2.5   0 |   0 1.5   1   0 | staggering, stumbling, tripping
    4 4.5   8   1   3 2.5 1.5   0 |   5  10   2   5 | 4.5   4 1.5 2.5   0   4   2   2   0 |   0 0.5   1   0 | tiptoeing, sneaking, toe walking, walking on toes
  4.5   5   8 4.5 3.5 2.5 1.5   0 |   5  10   2   5 | 4.5   4 1.5 2.5   0   4   2   2   0 |   0 0.5   1   0 | heel walking, walking on heels
    5   5 7.5   3   4 2.5 1.5   0 |   5   8   2   5 |   4   4 1.5 2.5   0 2.5   2   1   0 |   0 0.5   1   0 | side stepping, walking sideways, lateral stepping, walking left, walking right, side shuffle, lateral shuffle, sidesteps
  3.5   4   3   2 2.5   5   4   0 |   4   6   1   5 |   4   3   2   3   0   4 2.5   2   0 |   0 0.5 0.5   0 | turning, turning around, pivoting, turning left, turning right
    5   4   6   2 2.5   7   4   0 |   5   6   0   5 |   5   3   2   3   0   0   4 3.5   0 |   0 0.5 0.5   0 | spinning around, twirling
  4.5   3   8   1   2 2.5 1.5   0 |   5  10 1.5   5 | 4.5   3 1.5 2.5   0   4   4   4   0 |   0 0.5   2   0 | wading, walking in water
    5   5   7   4 4.5   3 3.5   0 |   6  10 3.5   5 |   5 4.5   3   3   0   4   3   3   0 |   0 0.5   1   0 | walking the dog, dog walking
    5   5   9   3 3.5   2   2 2.5 | 5.5  10   3   5 | 3.5   6   2   1   0   0   4   4   0 |   0 1.5   1   0 | pushing stroller, pushing pram, pushing cart, pushing trolley, pushing wheelchair, pushing shopping cart, pushing
    5   5   9   4 4.5   3 1.5 2.5 |   6  10 3.5   5 |   4 5.5   2 1.5   0   2   2   1   0 |   0   1   1   0 | pulling suitcase, pulling cart, dragging, pulling
    5 5.5   8   4   4   2   2   0 | 5.5  10   3   5 | 4.5   6   2   1   0   0   4 4.5   0 |   0   0   1   0 | carrying, carrying box, carrying load, carrying objects, carrying tray, moving boxes
  5.5 5.5   9   4 4.5 2.5 0.5   0 |   6  10 3.5   5 | 4.5 5.5   2 1.5   0   3   2   0   0 |   0 0.5   1   0 | carrying groceries, carrying bags, carrying shopping, farmer walk, carrying suitcase, farmer carry, farmers walk, farmers carry, suitcase carry
  3.5   4 3.5   2 2.5   3   7   0 |   4   6 1.5   5 |   4   3   2   4   2 2.5   4 3.5   0 |   0 0.5 0.5   0 | shopping, running errands, errands, grocery shopping, browsing shops
    5   4   7 2.5 2.5 4.5   2   0 |   5   4 1.5   5 |   6   4   5   3   0   6   1 0.5   0 | 8.5   9 2.5   0 | crawling, on all fours, bear crawl
    6 5.5   4 5.5 4.5   6   8   0 | 6.5   8   3   5 | 6.5 4.5   6   5   0   4   3   3   0 | 0.5 2.5 1.5   0 | near fall, almost falling, nearly falling, losing balance, bumping into obstacle, hitting obstacle
    5 4.5   6   4 4.5   4 3.5   0 |   6   9 2.5   5 |   5   4   2   3   0 5.5 2.5   2   0 |   0 1.5 2.5   0 | stepping over obstacles, obstacle course

# Stairs and slopes
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  5.5   5   8   3   5 3.5 1.5   0 | 5.5  10   2  10 |   5 4.5 1.5   3   0   6 2.5   2   0 |   0 1.5   3   0 | walking upstairs, upstairs, stair up, ascending stairs, stair ascent, climbing up stairs, going upstairs, up the steps, ascending, ascent, climbing up, walking up, going up
    6   6 7.5   6   6   3 1.5   0 |   6  10 2.5   0 | 5.5 5.5   3   3   0   5 2.5   2   0 |   0 0.5   2   0 | walking downstairs, downstairs, stair down, descending stairs, stair descent, climbing down stairs, going downstairs, down the steps, descending, descent, climbing down, walking down, going down
  5.5 5.5 7.5 4.5 5.5 3.5   2   0 |   6  10 2.5 5.5 | 5.5   5 2.5   3   0 5.5 2.5   2   0 |   0   1 2.5   0 | climbing stairs, stairs, stair climbing, taking the stairs, using stairs, staircase, stairway, walking on stairs, up and down stairs, walking up and down stairs, going up and down stairs, upstairs and downstairs
  5.5 5.5   9 3.5 4.5 3.5 0.5   0 |   6  10 3.5 7.5 | 5.5 4.5   2   3   0   8   2   1   0 |   0 1.5   2   0 | uphill, ramp ascent, slope ascent
    6   6   9 5.5 5.5   3 0.5   0 |   6  10   4 2.5 | 5.5 4.5 2.5   3   0   8   2   1   0 |   0   0   1   0 | downhill, ramp descent, slope descent
    8   8   8   6 7.5   5 1.5   0 |   8  10   4  10 |   8   6   4   3   0 8.5 4.5 4.5   0 |   0   2   4   0 | running upstairs, stair running, jogging upstairs
    8   9 7.5   8 7.5   4 1.5   0 | 7.5  10   4   0 | 7.5   7 4.5   3   0   5   4   4   0 |   0 0.5   2   0 | running downstairs, jogging downstairs
    4   3   6   2   3 3.5   3   0 | 4.5   6 0.5   9 |   5   3 3.5   4   0   3 7.5   8   0 |   0 1.5   4   0 | climbing ladder, ladder

# Running and jumping
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    8   8 9.5   8   8   5 0.5   0 |   8  10   6   5 | 8.5 6.5   4   4   0  10 4.5   5   0 |   0   1   2   0 | jogging, trotting, going for a jog
  8.5 8.5 9.5 8.5 8.5 5.5 0.5   0 | 8.5  10   7   5 |   9 6.5 4.5   4   0  10   5   5   0 |   0   1   2   0 | running, going for a run, distance running, marathon
  9.5  10   9 9.5 8.5   7   2   0 |  10  10  10   5 |  10 7.5   6   5   0  10   5   5   0 |   0   2   3   0 | sprinting, dashing
  8.5   8 7.5 8.5 8.5   6   2   0 | 8.5  10   6   5 |   9 6.5 4.5   4   0   9   5   5   0 |   0 1.5 2.5   0 | trail running, cross country running, orienteering
  7.5   8 9.5   7 7.5 3.5 0.5   0 |   7 8.5   0   5 | 7.5 6.5   4   4   0   8 4.5   5   0 |   0 0.5   2   0 | running in place, jogging in place, running on the spot, jogging on the spot
  8.5 8.5 5.5 8.5 8.5   7   6   0 | 8.5   9   7   5 |   9 6.5 4.5   5   0   8   5   5   0 |   0   2 2.5   0 | shuttle run, interval running, agility drill
  9.5   9   7  10 9.5   7   4   0 |  10  10 8.5   5 |  10 7.5   6   6   0  10   5   5   0 |   0   2   4   0 | hurdling
  8.5   7 8.5   9 9.5   5 0.5   0 | 8.5 8.5   5   5 |   8 5.5 4.5   4   0   9 3.5 3.5   0 |   0 0.5 2.5   0 | skipping, skipping along, galloping, bounding
    9 6.5 8.5 9.5  10 3.5 1.5   0 |   8   2   0   5 | 8.5 6.5   5 3.5   0   3   3 2.5   0 |   0   1 1.5   0 | jumping, jumping in place, jumping up and down, bouncing, jumping up, vertical jump, jumping front and back
  8.5   7 8.5   9   9   4 1.5   0 | 7.5   3 1.5   5 | 7.5 6.5   5 3.5   0   3   3 3.5   0 |   0   1 1.5   0 | hopping, hopping on one leg, hopscotch
  8.5   7 9.5 8.5 9.5 2.5 1.5   0 | 7.5   2   0   5 |   8   7   4   7   0   1 3.5   4   0 |   0 0.5   1   0 | rope jumping, jump rope, skipping rope, rope skipping
    9 6.5 9.5 8.5 9.5 3.5 1.5   0 | 8.5   2   0   5 | 9.5 4.5   5   7   0   5   6   5   0 |   0   0   1   0 | jumping jacks, star jumps
    9   3 8.5   6  10 3.5 1.5   0 |   7   2   0   5 | 8.5   4   3   5   0   3   5   4   0 |   0   1 1.5   0 | trampolining, trampoline
    9 8.5   4  10 9.5   7   8   0 |   9   7   7   5 |   9 6.5   6   6   0   7   5   5   0 |   0   1   3   0 | long jump, leaping, high jump, triple jump
    8 1.5 6.5 9.5   9   6   6   0 |   8   1   0   5 |   8   3   5   6   0   3   4   4   0 |   0   3 4.5   0 | box jumps, plyometrics
  8.5   4 8.5   9 9.5 5.5 2.5   0 |   9   1   0   5 |   8   5   5   5   0   3 4.5 4.5   0 |   0   2 4.5   0 | tuck jumps, knee tuck jumps
  7.5 3.5 8.5 7.5   7   7   2   0 |   8   5   1   5 | 7.5   4   3   5   0   8 3.5   3   0 | 1.5   4 3.5   0 | skater jumps, skater hops, lateral bounds, side jumps, lateral jumps
    8   3 8.5 8.5   9 4.5   2   0 | 8.5   2   0   5 | 7.5   4   4 4.5   0   7   4   4   0 |   0 1.5   4   0 | jumping lunges, split jumps
    8   1   5 9.5 8.5 7.5   8   0 | 8.5 2.5 1.5   5 | 8.5   3 5.5   7   0   5   4 3.5   0 |   1 3.5   4   0 | broad jumps, standing long jump, frog jumps
    9   6 9.5 9.5  10   3   2   0 |   8   2   0   5 |   9   9   6   7   0   1 3.5   4   0 |   0 0.5 1.5   0 | double unders
    8 2.5 8.5   9 9.5   5 2.5   0 | 8.5   1   0   5 |   8 3.5 4.5 5.5   0   3   4 3.5   0 |   0   3 4.5   0 | squat jumps, jump squats

# Changes of posture
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  3.5 0.5 0.5   1 3.5   6   7   0 |   4   0   0 7.5 |   4   2   2   4   0   0   3   3   0 |   0   3 4.5   0 | standing up, sit to stand, sit stand, getting up, rising, rising from chair, getting up from chair, standing up from sitting, standing from sitting, standing up from chair, getting out of chair, standing from chair
  3.5 0.5 0.5 2.5 3.5   6   7   0 |   4   0   0 2.5 |   4   2   2   4   0   0   3 3.5   0 |   0   3 5.5   0 | sitting down, stand to sit, stand sit, taking a seat, sitting down from standing, sitting from standing, sitting down on chair, getting into chair, sitting down in chair
  3.5 0.5 0.5 1.5   2   8   7   0 |   4   0   0 3.5 |   4   2   2 5.5   0   0   3 4.5   0 | 5.5   1 9.5   3 | sit to lie, sit lie, sit to lay, lying down from sitting, lying from sitting, going to bed, getting into bed
  3.5 0.5 0.5   1   2   8   7   0 |   4   0   0 6.5 |   4   2   2 5.5   0   0   3 4.5   0 | 5.5   1 9.5   3 | lie to sit, lie sit, lay to sit, sitting up, sitting up in bed, sitting from lying, sitting up from lying
    4 0.5 0.5   2   3   9   7   0 | 4.5   0   0 1.5 | 4.5   2   2 5.5   0   0   3   4   0 |   5   2   7   3 | stand to lie, stand lie, stand to lay, lying down from standing, lying from standing, lying down on bed
    4 0.5 0.5 1.5   3   9   7   0 | 4.5   0   0 8.5 | 4.5   2   2 5.5   0   0   3   4   0 |   5   2   7   3 | lie to stand, lie stand, lay to stand, getting up from bed, getting out of bed, standing up from lying, standing from lying, getting up from floor
  3.5 0.5 0.5 1.5   3   7   7   0 |   4   0   0   5 |   4   2   2   4   0   0   3 3.5   0 | 2.5   2   7   1 | changing posture, transition, postural transition, transferring
    3   1   3   0   2   8   4   0 |   2   0   0   5 | 3.5   2   1   3   0   0   1   1   0 |   4   6 1.5   0 | bending, bending over, bending down, bending forward, stooping, waist bends, bowing
  3.5   1   1   0   3   8   7   0 | 3.5   0   0   5 | 4.5   2   3   4   2   0   1 1.5   0 |   3   5 3.5   0 | picking up, picking up object, picking something up, pick, picking up from floor
  3.5 0.5 0.5 2.5 3.5 4.5   7   0 |   4   0   0 2.5 |   4   2   2   4   0   0   2 2.5   0 |   0   3 5.5   0 | kneeling down, crouching down, squatting down
    2   0   0   0   0   3   6   0 |   1   0   0   5 | 4.5   2   2   5 1.5   0   8 7.5   0 |   0   0   0   0 | reaching, reaching up, reaching overhead
    8   0   0  10   7  10  10   0 |   7   0   0   0 | 8.5 3.5   9   8   0   0   4 4.5   0 |   6   4   6   4 | falling, falling down, falling over, collapsing, fainting, slipping, syncope, falling from bed, falling out of bed, falling from chair, falling off chair
    4 0.5 0.5 2.5 3.5   7   7   0 | 4.5   2   0 3.5 |   5   2   4   5   0   0 4.5 4.5   0 |   0   3   6   0 | getting into car, entering car, car step in, getting in car
    4 0.5 0.5   2 3.5   7   7   0 | 4.5   2   0 6.5 |   5   2   4   5   0   0 4.5 4.5   0 |   0   3   6   0 | getting out of car, exiting car, car step out
    3 0.5   1   2 2.5 5.5 7.5   0 |   3   0   0   5 | 3.5   2 2.5   3   0   0 3.5 3.5   0 | 0.5   3 7.5   0 | failing to stand up, trying to stand up, attempting to stand up, trying to get up, failing to get up
    5 0.5 0.5   6   5   7 8.5   0 | 4.5   0   0   2 | 5.5 2.5 5.5 4.5   0   0 3.5 3.5   0 | 1.5   2 6.5   0 | collapsing into chair, falling into chair, dropping into chair, slumping into chair
    4 2.5   1 2.5 3.5   4 6.5   1 | 4.5   5   1 6.5 | 4.5 2.5   3   4   0   2 4.5 4.5   0 |   0 1.5 2.5   0 | getting on bus, getting on train, boarding, getting on bike, mounting bike
    4 2.5   1 3.5 3.5   4 6.5   1 | 4.5   5   1 3.5 | 4.5 2.5   3   4   0   2 4.5 4.5   0 |   0 1.5 2.5   0 | getting off bus, getting off train, alighting, getting off bike, dismounting

# Transport
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    2   0   0   0   1   1 2.5   5 |   1   0   0   5 |   3   3   2   3   1   0 5.5   6   0 | 2.5   0   9   0 | driving, driving car, car driving, steering
    2   0   0   0   1   1 2.5   5 | 0.5   0   0   5 |   2   2 1.5   1   0   0 3.5 4.5   0 | 2.5   0   9   0 | riding in car, car, in vehicle, vehicle, passenger, automotive, taxi, commuting, riding car, transport
  2.5   0   0   0 1.5 1.5   3   6 | 0.5   0   0   5 |   2   2 1.5   1   0   0 3.5 4.5   0 | 1.5   0   9   0 | riding bus, bus, taking the bus, sitting on bus
  1.5   0   0   0 0.5   1 1.5   4 | 0.5   0   0   5 | 1.5   2 1.5   1   0   0 3.5 4.5   0 | 1.5   0   9   0 | riding train, train, subway, metro, tram, taking the train, riding subway, riding tram, sitting on train
  2.5   0   0   0   1   2   3   5 | 1.5   0   0   5 | 2.5   2 1.5 0.5   0   0 6.5   7   0 |   0   0   0   0 | standing on bus, standing on train, standing on subway, standing in bus, standing in train
    1   0   0   0 0.5 0.5 0.5   3 | 0.5   0   0   5 | 1.5   2 1.5   1   0   0 3.5 4.5   0 | 2.5   0   9   0 | flying, airplane, plane, flying in plane
  1.5   1   3   0 1.5   2 1.5 3.5 | 0.5   0   0   5 | 1.5   2 1.5   1   0   0 3.5 4.5   0 | 1.5   0   9   0 | riding boat, boat, ferry
  3.5   0   0   0   2   2 2.5   8 |   1   0   0   5 |   4   7   3 1.5   1   0 4.5 4.5   0 |   0   2   8   0 | riding motorcycle, motorcycle, motorbike, moped, motorcycling, riding motorbike, riding moped
    3   0   0   0 2.5 2.5 2.5   8 |   1   0   0   5 |   4   3   2   4   1   0   5 5.5   0 |   1   0   9   0 | driving tractor, driving truck, driving forklift, tractor, forklift, operating excavator
  3.5   0   0   1   2 1.5   2   8 | 2.5   0   0   5 |   4   7 3.5   1   0   0 4.5 4.5   0 |   0   1   1   0 | riding scooter, electric scooter, e scooter, segway
    5 2.5   6   3 3.5 3.5   2   7 |   6   3   4   5 |   4   7 3.5   1   0   0 4.5 4.5   0 |   0   2   2   0 | kick scooter, scootering
    1   0   0   0   1 0.5   1 1.5 | 0.5   0   0   5 |   1 0.5   0 0.5   0   0 2.5 1.5   0 |   0   0   0   0 | standing in elevator, elevator, riding elevator, taking the elevator, standing still in elevator, standing in lift, taking the lift
    1   0   0   0   1 0.5   1 1.5 | 0.5   0   0 6.5 |   1 0.5   0 0.5   0   0 2.5 1.5   0 |   0   0   0   0 | elevator up, ascending elevator, going up in elevator
    1   0   0   0   1 0.5   1 1.5 | 0.5   0   0 3.5 |   1 0.5   0 0.5   0   0 2.5 1.5   0 |   0   0   0   0 | elevator down, descending elevator, going down in elevator
    1   0   0   0   0 0.5   0 2.5 | 0.5   0   0   5 |   1 0.5   0 0.5   0   0 3.5   3   0 |   0   0   0   0 | riding escalator, escalator, standing on escalator, moving walkway, going up escalator, going down escalator
  3.5   3   8   0 0.5 3.5   2   3 |   1   0   0   5 | 6.5 4.5   5   4   0   0 2.5   2   0 |   0   2   9   0 | propelling wheelchair, wheelchair, wheeling, using wheelchair
    7   7 8.5   5   8 4.5   2   2 |   5   0   0   5 |   6   7   3   2   0   0   4 4.5   0 |   0   1   5   0 | horse riding, horseback riding, riding horse, equestrian

# Cycling and cardio machines
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  4.5 6.5 8.5 0.5   2 2.5 1.5 5.5 | 6.5   1   0   5 |   4 6.5   3   1   0   0   4 3.5   0 | 1.5 3.5   6   0 | cycling, biking, bicycling, bike, bicycle, riding bike, riding bicycle, on bicycle, road cycling, pedaling, e bike, riding e bike
    6 6.5 5.5   3 4.5   4 4.5 9.5 | 6.5   1   0   5 | 6.5 6.5   6   2   0   0   4 3.5   0 | 2.5 4.5   5   0 | mountain biking, bmx
    4 6.5  10   0 1.5   2   0 0.5 | 6.5   1   0   5 |   2   5 0.5 0.5   0   0 4.5 4.5   0 |   0   2   6   0 | cycling upright, stationary bike, exercise bike, stationary cycling, indoor cycling, spinning, spin class, cycle ergometer, upright bike, cycling on exercise bike, cycling vertical
  3.5 6.5  10   0   1 1.5   0 0.5 | 6.5   1   0   5 | 1.5   5 0.5 0.5   0   0   3 3.5   0 |   3   0 9.5   0 | cycling recumbent, recumbent bike, reclined cycling, cycling horizontal
    5 6.5  10   0 1.5 4.5   0 0.5 | 6.5   1   0   5 | 6.5   5   2   2   0   7 5.5   5   0 |   0   2   6   0 | air bike, assault bike, fan bike
    3   5  10   0   0   3   0   0 | 0.5   0   0   5 |   6 4.5 1.5   3   0   0   6 5.5   0 | 1.5   0   9   0 | arm cycling, arm ergometer, handcycling, arm crank
  4.5 1.5 9.5 0.5   1 7.5   1 0.5 |   5   0   0   5 |   6 2.5 2.5 2.5   0   0 4.5 4.5   0 | 1.5   2 9.5   0 | rowing, rowing machine, indoor rowing, rowing ergometer, sculling, rowing boat, rower
    5 5.5  10   1   4 3.5   0 0.5 |   6   6 2.5 5.5 | 5.5 4.5   1   2   0   7   6   6   0 |   0   1 2.5   0 | elliptical, cross trainer, elliptical trainer, elliptical machine
  4.5 4.5 9.5   1 3.5 3.5   0 0.5 |   5 6.5   1 7.5 |   3   4   1 1.5   0   2   4 3.5   0 |   0 1.5   3   0 | stepper, stair stepper, stair machine, step machine, stairmaster, stair climber
  5.5   2 9.5 0.5   4   8   1 0.5 |   4   0   0   5 | 7.5 3.5 2.5   5   0   0 5.5   5   0 |   2   4 2.5   0 | ski machine, ski ergometer, ski erg
    7 6.5 6.5 5.5 6.5   6   3   0 |   7   5   1   5 |   8   5   4   6   0   4 5.5   5   0 |   0   1   2   0 | aerobics, cardio, zumba, aerobic exercise, cardio workout
    6   5   8 4.5   6   4 1.5   0 | 6.5   7   1   5 |   6   5   4   4   0   6 3.5 3.5   0 |   0   1   3   0 | step aerobics, step ups
    6   4   6 3.5 4.5   6 4.5   0 | 5.5   3   1   5 | 6.5   4 3.5   5   0   2   5   5   0 |   1   2 3.5   0 | exercising, working out, workout, training, fitness, gym, calisthenics, warming up, sport, doing sports, physical activity, moderate activity
  7.5   4   6 6.5   7 7.5   6   0 | 7.5   3   1   5 |   8   4 5.5   6   0   2   5   5   0 | 1.5 3.5   4   0 | circuit training, vigorous activity, hiit, interval training, crossfit, boot camp

# Strength and floor exercise
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    4 1.5 8.5 0.5   5 4.5   1   0 |   5   0   0   5 | 4.5 2.5   1   2   0   0 5.5 5.5   0 |   0   3   5   0 | squats, squatting, knee bends, air squats, bodyweight squats, goblet squats, sumo squats, box squats, half squats
    4   1 8.5 0.5   5 4.5   2   0 |   5   0   0   5 |   4   2   1 1.5   0   0 7.5   9   0 |   0   3   5   0 | barbell squats, back squats, front squats
  4.5 1.5   8   3 4.5   3   1   0 | 5.5   3 0.5   5 | 4.5 2.5   2   2   0   0   3   2   0 |   0   1 4.5   0 | lunges, split squats, walking lunges, reverse lunges, bulgarian split squats, curtsy lunges
  3.5   1 8.5   1 3.5 7.5 2.5   0 | 3.5   0   0   5 |   4   2 2.5   1   0   0   1   0   0 |   3   5   3   0 | deadlifts, romanian deadlifts, sumo deadlifts, stiff leg deadlifts, straight leg deadlifts
  2.5   2 8.5 0.5   3   1   1   0 | 2.5   0   0   5 | 2.5   3   1 0.5   0   0 2.5 1.5   0 |   0   0   0   0 | calf raises, heel raises, toe raises
  2.5   1 8.5   0   0   1   1   0 | 4.5   0   0   5 |   1 0.5   0 0.5   0   0   3 3.5   0 | 5.5   0 8.5   0 | leg press
    2 1.5 8.5   0   0   1   1   0 |   4   0   0   5 |   1 0.5   0 0.5   0   0   3 3.5   0 |   2   0 9.5   0 | leg extensions, knee extensions
    1   0   0   0   0 0.5   0   0 |   1   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 3.5   0 |   0   0 8.5   0 | wall sit
    4   2   9 0.5 4.5 2.5   1   0 | 2.5   0   0   5 |   3   3 1.5   2   0   0 5.5   1   0 |   9 9.5 8.5   0 | push ups, press ups, diamond push ups, knee push ups
    1   0   0   0   0 0.5   0   0 | 0.5   0   0   5 | 0.5   1   0   0   0   0 5.5 4.5   0 |   9 9.5   9   0 | plank, front plank, forearm plank, elbow plank
    1   0   0   0   0 0.5   0   0 | 0.5   0   0   5 | 0.5   1   0   0   0   0 5.5 4.5   0 | 8.5   1 8.5   9 | side plank
    4   1   8 0.5   5 2.5   2   0 |   3   0   0   5 |   3   2 1.5   2   0   0 9.5 9.5   0 |   1   0 1.5   0 | pull ups, chin ups
    4 1.5   9 0.5 4.5 2.5   1   0 | 2.5   0   0   5 |   3 2.5 1.5   2   0   0   3   1   0 |   0   2   4   0 | dips, tricep dips, bench dips
    4 1.5   9   1 2.5 9.5   1   0 | 1.5   0   0   5 |   5 2.5 1.5 5.5   0   0 7.5 6.5   3 |   6   0   7   0 | sit ups, sit up
    3   2   9 0.5 1.5   6   1   0 |   1   0   0   5 | 3.5   3 1.5   3   0   0 7.5 6.5   3 | 8.5   0   7   0 | crunches, abdominal crunches, curl ups, ab exercises, oblique crunches, side crunches
  4.5 3.5   9 0.5 1.5   7   1   0 | 5.5   0   0   5 |   5 3.5 1.5 4.5   0   0 7.5 6.5   3 | 8.5   0   6   2 | bicycle crunches
    4   3   9   1   1   8   1   0 | 1.5   0   0   5 | 6.5 3.5 1.5 4.5   0   0 4.5   5   0 |   4   0   7   0 | russian twists
    2   1 8.5   0   0   1   1   0 | 4.5   0   0   5 | 0.5 0.5   0 0.5   0   0 2.5   5   0 |  10   0   6   0 | leg raises, straight leg raises, leg lifts
  2.5   1 8.5   0 2.5   4   1   0 |   3   0   0   5 | 0.5 0.5   0 0.5   0   0 2.5   5   0 |  10   0 7.5   0 | glute bridges, bridging, hip thrusts, hip raises
  2.5   1   8   0 1.5   5   1   0 |   2   0   0   5 |   3   2   0   2   0   0   8   5   0 |  10  10  10 0.5 | back extensions, prone extensions
  8.5 1.5   7   8 8.5  10   4   0 | 8.5   1   0   5 | 8.5 3.5 7.5   7   0   0   4   3   0 |   4   6 5.5   0 | burpees
    7   7   9   5   5   4   1   0 |   8   4   0   5 | 3.5   7   3   1   0   0 5.5 0.5   0 |   9 9.5   6   0 | mountain climbers
  8.5 8.5 9.5   8 8.5 4.5 0.5   0 |   9 8.5   0   5 |   8 6.5   4   4   0   8 4.5   5   0 |   0 0.5   4   0 | high knees
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1 7.5   0   0 4.5   5   0 |   0   0   0   0 | bicep curls, curls, dumbbell curls, arm curls, hammer curls, elbow flexion, reverse curls, barbell curls, cable curls
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1 6.5   0   0   9 7.5   0 |   0   0   0   0 | tricep extensions, overhead extensions
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1 5.5   0   0   4 3.5   0 |   0   2   0   0 | tricep pushdowns
    2 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 | 4.5 2.5   1   2   0   0   9 9.5   0 |   0   0   3   0 | shoulder press, overhead press, military press, barbell press, kettlebell press, standing press, strict press
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1 5.5   0   0 4.5   3   0 |   0   0   0   0 | lateral raises, side raises, shoulder abduction, arm abduction, lateral shoulder raises, deltoid raises, shoulder raises, side lateral raises
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1 6.5   0   0 5.5   4   0 |   0   0   0   0 | front raises, arm raises, raising arms, frontal elevation of arms, shoulder flexion
  1.5 1.5   9   0   0 0.5 1.5   0 |   0   0   0   5 | 4.5 2.5 1.5 1.5   0   0 6.5 9.5   0 |  10   0 9.5   0 | bench press, chest press, dumbbell press, floor press
  1.5 1.5   9   0   0 0.5 1.5   0 |   0   0   0   5 |   5 2.5 1.5   5   0   0   6   7   0 |   6   0 9.5   0 | chest fly, dumbbell flyes, pec deck, butterfly machine, flyes, machine fly, pec fly, incline fly
  2.5 1.5   9   0 0.5 2.5   1   0 | 0.5   0   0   5 |   5 2.5   1   2   0   0 8.5   9   0 | 1.5   0   9   0 | lat pulldowns, pulldowns
  2.5 1.5   9   0 0.5   3   1   0 | 0.5   0   0   5 | 4.5 2.5   1 1.5   0   0 4.5   5   0 | 0.5   0   9   0 | seated rows, cable rows, resistance band rows, machine rows, band rows, low rows, cable pull, band pull, rope pull
  2.5 1.5   9   0 0.5   2   1   0 | 0.5   0   0   5 | 4.5 2.5   1 1.5   0   0 2.5 0.5   0 |   5 6.5 2.5   0 | bent over rows, dumbbell rows, barbell rows, kettlebell rows, t bar rows, pendlay rows
  1.5 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   3 2.5   1 0.5   0   0   2 0.5   0 |   0   0   0   0 | shrugs, shoulder shrugs
    6   2 9.5 0.5 4.5   8   1   0 |   5   0   0   5 | 7.5 3.5 2.5   6   0   0   4   3   0 | 1.5 3.5 2.5   0 | kettlebell swings, kettlebell, dumbbell swings
    6 0.5   4   5   6 6.5   8   0 |   6   0   0   5 | 7.5 2.5   7   8   0   0   6   6   0 |   0   3   4   0 | clean and jerk, power clean, olympic lifting, hang clean, clean and press, kettlebell clean, barbell clean, dumbbell clean
    3 1.5 7.5   0   2   3 3.5   0 | 2.5   0   0   5 |   5 2.5   2 4.5   0   0 5.5 5.5   0 | 1.5 1.5   4   0 | weightlifting, lifting weights, weight training, strength training, resistance training, bodybuilding, weights
  6.5   7   9   1   4 4.5   1   0 |   4   0   0   5 |  10 7.5   7   5   0   0 4.5 4.5   0 |   0   3 3.5   0 | battle ropes
  6.5 1.5   8   2   6   8 3.5   0 |   5   0   0   5 | 8.5 3.5   7   7   0   0   6   6   0 | 1.5 3.5 3.5   0 | medicine ball slams, ball slams
    5 5.5 9.5   0   2 6.5   0   0 |   4   0   0   5 | 3.5   6   1 1.5   0   0   6   6   0 |   0   0   1   0 | hula hooping, hula hoop
    2 0.5   2   0 0.5 4.5 4.5   0 |   2   0   0   5 | 3.5 1.5   1   5   0   0 5.5   5   0 |   1 2.5   3   0 | stretching, cooling down, flexibility exercise
    2 0.5   2   0 0.5 5.5 4.5   0 | 2.5   0   0   5 |   3 1.5   1   5   0   0   5   4   0 | 3.5   4 5.5   1 | yoga, sun salutation
  2.5   1   6   0 0.5 4.5   3   0 |   4   0   0   5 |   3 1.5   1   4   0   0   5   5   0 | 7.5   2 7.5   2 | pilates, core training, floor exercises
  2.5   1   4   0   1 3.5   1   0 |   3   2 0.5   5 |   4   2   0   6   0   0 5.5 5.5   0 |   0 0.5 2.5   0 | tai chi, qigong
  2.5 1.5   6   0 0.5 3.5   3   0 |   3   0   0   5 | 2.5 1.5   1   2   0   0 2.5   2   0 |   6   2 9.5   3 | foam rolling
  4.5 1.5 8.5   2   5 2.5   3   0 |   4   0   0   5 | 6.5 2.5   5 2.5   0   0   9 9.5   0 |   0 0.5 1.5   0 | push press, push jerk, split jerk
    2 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 | 4.5 2.5   1 5.5   0   0 8.5 9.5   0 |   0   0   4   0 | arnold press
  1.5 1.5   9   0   0 0.5 1.5   0 |   0   0   0   5 | 4.5 2.5 1.5 1.5   0   0 7.5 9.5   0 | 5.5   0   9   0 | incline press, incline bench press, incline chest press, incline dumbbell press, angled chest press
    2 1.5   9   0   0   1 1.5   0 | 0.5   0   0   5 | 4.5 2.5 1.5 1.5   0   0   6   5   0 | 1.5   0   9   0 | seated chest press, machine chest press, chest press machine
    3   1 8.5   0   3   8 1.5   0 |   2   0   0   5 |   4   2   1   5   0   0 7.5 7.5   0 |   3   5 1.5   0 | good mornings, hip hinge
  2.5 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 |   5 2.5 1.5   4   0   0 4.5 2.5   0 |   0 0.5   0   0 | upright rows, high pulls
  2.5 1.5   9   0 0.5 2.5   1   0 | 0.5   0   0   5 | 4.5 2.5   1   2   0   0   7   7   0 |   1   0 8.5   0 | high rows, overhead pulls
    2 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 | 4.5 2.5   1 3.5   0   0 7.5 6.5   1 | 0.5   0 0.5   0 | face pulls, rear delt rows, deltoid rows
  3.5 1.5   9 0.5   4   2   1   0 | 1.5   0   0   5 | 2.5 2.5   1 1.5   0   0 6.5   9   0 | 7.5   0   8   0 | inverted rows, trx rows, ring rows, suspension rows
    3 1.5 8.5   1 1.5   4   2   0 | 1.5   0   0   5 | 4.5 2.5 3.5 1.5   0   0   5 0.5   0 |   9 9.5 8.5   1 | renegade rows, plank rows
    2 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 |   5 2.5   1   5   0   0   4 2.5   0 |   4   6   2   0 | reverse fly, rear delt fly, rear deltoid fly, bent over fly, bent over lateral raises, rear delt raises, reverse flyes
    2 1.5   9   0 0.5   2   1   0 | 0.5   0   0   5 |   5 2.5   1 4.5   0   0 5.5   4   0 | 0.5   2   1   0 | cable crossovers, crossovers, cable fly, cable flyes, standing fly
    2 1.5   9   0 0.5 1.5   1   0 | 0.5   0   0   5 |   5 2.5   1 4.5   0   0   6   5   0 |   0 0.5   0   0 | band pull aparts, pull aparts, reverse crossovers, deltoid crossovers, rear delt crossovers
  1.5   1   9   0   0   1 1.5   0 |   0   0   0   5 |   5   2   1 6.5   0   0 8.5 7.5   0 |  10   0 9.5   0 | pullovers, dumbbell pullovers
    2 1.5   9   0 0.5   2   1   0 | 0.5   0   0   5 |   5 2.5   1 6.5   0   0 5.5   4   0 | 0.5 2.5   1   0 | straight arm pulldowns, straight arm pushdowns
  1.5 1.5   9   0   0 0.5   1   0 |   0   0   0   5 | 4.5 2.5   1 6.5   0   0   8   7   1 |  10   0 9.5   0 | skull crushers, lying tricep extensions, french press
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1   6   0   0   4   3   0 |   0 1.5 0.5   0 | cable tricep extensions, rope tricep extensions, bar tricep extensions, straight bar tricep extensions, pushdowns, pressdowns
  1.5 1.5   9   0   0 0.5   1   0 |   0   0   0   5 | 4.5 2.5   1 6.5   0   0 5.5 6.5   0 | 0.5   2 8.5   0 | preacher curls
  1.5 1.5   9   0   0   1   1   0 |   0   0   0   5 | 4.5 2.5   1   7   0   0 3.5 4.5   0 |   2   4   9   0 | concentration curls
    2   1 8.5   0 0.5 4.5 1.5   0 | 0.5   0   0   5 | 3.5   2   1 1.5   0   0   2 0.5   0 |   1   0   0 1.5 | dumbbell side bends, side dips, oblique dips
  3.5 1.5   9 0.5 2.5   8   1   0 |   1   0   0   5 |   4 2.5   1   5   0   0   8 7.5   4 |   3 5.5 3.5   0 | cable crunches, pulldown crunches, kneeling crunches, rope crunches
    3   2   9 0.5 1.5 5.5   1   0 | 1.5   0   0   5 | 3.5   3 1.5   3   0   0 7.5 6.5   3 | 8.5   0 2.5   0 | leg raised crunches, raised leg crunches, tabletop crunches, toe touch crunches
    3 1.5   9 0.5 1.5   4   1   0 |   5   0   0   5 |   1   1 0.5 0.5   0   0 2.5   5   0 |  10   0   4   0 | reverse crunches, knee tucks
  4.5 1.5   9   1 2.5   9 1.5   0 | 5.5   0   0   5 | 6.5 2.5   2 6.5   0   0 7.5 6.5   0 |   7   0 6.5   0 | v ups, jackknives, jackknife sit ups, v sits
  3.5   1 8.5 0.5   2 4.5   2   0 | 5.5   0   0   5 |   2   2   1   1   0   0  10  10   0 | 1.5   0   5   0 | hanging leg raises, hanging knee raises, toes to bar, knees to elbows
    1   0   0   0   0   1   0   0 | 0.5   0   0   5 | 0.5 0.5   0 0.5   0   0  10  10   0 |   0   0 0.5   0 | dead hang, bar hang, hanging from bar
  5.5   1   7   2   7   6   5   0 |   5   0   0   5 |   5   2   5   8   0   0   7   6   0 | 1.5   2 2.5   0 | muscle ups
    2   1 8.5   0   0 1.5   1   0 |   4   0   0   5 |   4   2 0.5   6   0   0   8 7.5   0 |  10   0 4.5   0 | dead bug
    1   0   0   0   0   1   0   0 |   1   0   0   5 |   1   1   0 0.5   0   0   7 5.5   0 | 8.5   0 8.5   0 | hollow hold, hollow body hold, boat pose
    3   1 8.5   0   3 5.5 1.5   1 | 2.5   0   0   5 |   4   2   1   4   0   0   7   2   0 | 8.5   9   6   0 | ab wheel, ab rollouts, ab wheel rollouts, ab roller
    3   3   9 1.5   1 3.5   1   0 | 1.5   0   0   5 | 5.5   4   5   7   0   0 5.5   2   0 |   9 9.5 8.5   0 | shoulder taps, plank taps
  6.5   6 9.5   6   5   3   1   0 | 7.5   1   0   5 |   3 6.5   3   1   0   0 5.5   1   0 |   9 9.5 8.5   0 | plank jacks
  3.5 1.5   5 1.5 2.5   7 3.5   0 |   3 1.5 0.5   5 | 4.5 3.5   4   3   0   0 2.5 0.5   0 |   7 8.5 4.5   0 | inchworms, walkouts
  4.5 1.5   9 0.5   2 8.5 1.5   0 |   3   0   0   5 |   7   3 2.5 6.5   0   0 5.5   5   0 | 0.5   2   2   0 | woodchoppers, cable chops, cable woodchops
    3 0.5   4   1   3   7 4.5   0 |   4 0.5   0   5 | 3.5 1.5   1   2   0   0  10  10   0 |   5   1 6.5   2 | turkish get ups
  4.5 1.5   8 2.5   4 4.5 1.5   0 | 5.5   3 0.5   5 | 4.5 2.5 1.5   2   0   0 4.5 4.5   0 |   0   3 4.5   0 | side lunges, lateral lunges, cossack squats
  3.5   1   8 0.5   5 4.5   2   0 |   5   0   0   5 |   4   2   1   3   0   0 5.5   5   0 |   0 3.5   6   0 | pistol squats, single leg squats
    4   1 8.5 0.5   5   4   2   0 |   5   0   0   5 |   4   2   1   1   0   0  10  10   0 |   0 2.5   5   0 | overhead squats
  2.5   2   9   0   1 2.5   1   0 |   5   0   0   5 |   1 1.5 0.5 0.5   0   0 4.5 0.5   0 | 8.5   9   5   0 | donkey kicks, glute kickbacks, fire hydrants
  1.5 1.5 8.5   0   0 0.5   1   0 | 3.5   0   0   5 |   1 0.5   0 0.5   0   0   3 3.5   0 |   2   0 9.5   0 | hip adduction, adductor, adductor machine, abductor, abductor machine
    6   5   8   4 3.5 3.5   2   4 |   7  10 2.5   5 |   4 5.5 2.5   1   0   0   6   5   0 |   3 5.5 3.5   0 | sled push, prowler push
  5.5 1.5   6   2   5   6   5   0 | 5.5   0   0   9 | 6.5   3 5.5   4   1   0   9   9   0 | 1.5   0 4.5   0 | rope climbing
    3   1 7.5   0 2.5   8   2   0 | 1.5   0   0   5 |   5   2   1 5.5   0   0 2.5 2.5   0 |   4   6   1   0 | toe touches, touching toes, windmills
    3   3   9   0 0.5 2.5   1   0 |   6   0   0   5 |   2   3   1   1   0   0   5   5   0 |   0 0.5 2.5   0 | leg swings
    1   0 0.5   0   0 1.5 2.5   0 | 0.5   0   0   5 | 1.5   1 0.5 2.5   0   0   9   5   1 |   0   0   0   0 | tricep stretch, overhead stretch
    1   0 0.5   0   0 1.5 2.5   0 | 0.5   0   0   5 | 1.5   1 0.5 2.5   0   0 6.5 5.5   0 |   0   0   0   0 | shoulder stretch, arm stretch, chest stretch
    1   0 0.5   0 0.5 2.5 2.5   0 |   1   0   0   5 | 1.5   1 0.5   2   0   0   1 1.5   0 |   4   6   4   0 | hamstring stretch, forward fold
    1   0 0.5   0 0.5 1.5 2.5   0 | 1.5   0   0   5 | 1.5   1 0.5   2   0   0   3   2   0 |   0   1 1.5   0 | quad stretch, calf stretch, leg stretch, hip flexor stretch
  0.5   0   0   0   0   1 0.5   0 | 0.5   0   0   5 | 0.5 0.5   0 0.5   0   0 9.5   2   0 |  10   8   4   0 | downward dog, downward facing dog
    2 1.5 8.5   0   0   1   1   0 |   4   0   0   5 |   1 0.5   0 0.5   0   0   6   5   0 |   8   8 9.5   0 | leg curls, hamstring curls
  2.5   7   9   0   0   1   1   0 | 5.5   0   0   5 |   1   2 0.5 0.5   0   0 2.5   5   0 |  10   0 8.5   0 | flutter kicks, scissor kicks
    1   1   8   0 0.5   2   1   0 |   1   0   0   5 | 0.5 0.5   0 0.5   0   0   3   5   0 |  10   0 5.5   0 | pelvic tilts
  2.5   1   8   0 1.5   4 1.5   0 | 3.5   0   0   5 |   4   2 0.5 2.5   0   0 9.5 5.5   0 |  10  10  10 0.5 | superman
    8 8.5 9.5 7.5   8   4 0.5   0 |   9 8.5   1   5 | 7.5 6.5   4   4   0   7   4   4   0 |   0   1   1   0 | butt kicks, heel flicks
    2 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   5 2.5   1   6   0   0   3 2.5   0 |   4   6   2   0 | tricep kickbacks, kickbacks
    6 0.5   4   5   6   7   8   0 |   6   0   0   5 |   8 2.5   7   9   0   0   7 6.5   0 |   0   3 4.5   0 | snatch, power snatch, dumbbell snatch
  5.5 1.5 8.5 1.5   6 4.5   2   0 | 5.5   0   0   5 | 6.5 2.5   3 2.5   0   0 8.5   9   0 |   0   2 4.5   0 | thrusters, squat and press
    6 1.5 8.5   2   6   5 2.5   0 | 5.5   0   0   5 | 7.5   3 6.5 3.5 0.5   0 8.5   9   0 |   0 1.5 4.5   0 | wall balls

# Rehabilitation
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    4   4 7.5 2.5   3   3 1.5   0 | 4.5  10   2   5 | 4.5 3.5 4.5 2.5   0   5   3 2.5   0 |   0 1.5   1   0 | walking with cane, walking with stick
  3.5 3.5 6.5 1.5   2   2 2.5 1.5 |   4 8.5 1.5   5 | 2.5   4 2.5   1   0   0   3   2   0 |   0 2.5   1   0 | walking with walker, walking with rollator, walking frame, using walker
    5   3 7.5 4.5 4.5 4.5 1.5   0 | 4.5 7.5   2   5 |   5 3.5   6   2   0   3 2.5   1   0 |   0   2   1   0 | walking with crutches, crutches, on crutches
    3 2.5   6 1.5 1.5 2.5 1.5   0 | 3.5  10   1   5 |   3 2.5 1.5 2.5   0   1   3 2.5   0 |   0 0.5   1   0 | tandem walking, heel to toe walking
  2.5   9   5   1   1 1.5   4   0 | 3.5   3   0   5 |   2   6   0 0.5   0   0 2.5 2.5   0 |   0   2 1.5   0 | freezing of gait
  1.5   0   0   0   0 1.5   2   0 |   2   0   0   5 | 2.5 2.5   1 1.5   0   0   4   3   0 |   0   0 1.5   0 | balancing, standing on one leg, single leg stance, balance exercise
    4 1.5 8.5   2   5   6   1   0 |   5   0   0   5 |   4 2.5   1   2   0   0 5.5 6.5   0 |   0   3 5.5   0 | chair stands, repeated sit to stand, chair rises
    5 5.5   5 3.5 4.5   5   5   0 | 5.5 7.5 2.5   5 |   5 4.5   2   3   0   6   2   2   0 |   0 1.5   3   0 | timed up and go
    1 2.5   8   0   0 0.5   0   0 |   2   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 4.5   0 |   4   0   9   0 | ankle pumps, ankle circles
  1.5   1 8.5   0   0   1   1   0 | 3.5   0   0   5 | 0.5 0.5   0 0.5   0   0 2.5   5   0 |  10   0 7.5   0 | heel slides, knee flexion
  2.5 1.5 8.5   0   0   2   1   0 | 4.5   0   0   5 | 1.5 0.5   0 0.5   0   0   4   4   0 |   0   0 1.5   0 | hip abduction, side leg raises
    1 1.5 8.5   0   0   1   1   0 |   3   0   0   5 | 0.5 0.5   0 0.5   0   0   5 5.5   0 |  10   1  10  10 | clamshells, clam, clam exercise
  2.5 3.5 8.5   1   0 1.5   0   0 | 4.5   2   0   5 | 1.5 0.5   0 0.5   0   0 3.5 4.5   0 | 0.5   0   9   0 | seated marching, seated knee lifts
  2.5   1 7.5 0.5   1   3   2   0 | 3.5   0   0   5 |   4   2   2 4.5   0   0   4   2   0 | 8.5   9 3.5   0 | bird dog, quadruped exercise, cat cow
  1.5 2.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   4   4   0   2   0   0   1 0.5   0 |   4   6   0   0 | pendulum exercise, arm pendulum
  1.5 1.5   9   0 0.5   1   1   0 | 0.5   0   0   5 |   4 2.5   1 3.5   0   0   4   5   0 |   0   0   0   0 | shoulder rotation, external rotation, internal rotation
  3.5   3   9   0 1.5 2.5   1   0 | 0.5   0   0   5 | 7.5 4.5   1 6.5   0   0   6 4.5   0 |   0   0   0   0 | arm circles, arm swings, swinging arms, arm rotation, rotating arms
  1.5   1   9   0 0.5 1.5   1   0 | 0.5   0   0   5 | 3.5   2   1   2   0   0 8.5   9   0 |   0   0   0   0 | wall slides, wall climbs, finger ladder
    1   0   9   0   0 0.5   0   0 |   0   0   0   5 |   4 4.5 1.5   9   2   0   4   5   0 | 1.5   0   9   0 | wrist rotation, pronation supination, wrist curls, wrist exercises, wrist flexion, wrist extension, wrist circles, forearm rotation, rotating wrist
  0.5   0   8   0   0 0.5   0   0 |   0   0   0   5 | 1.5 5.5   2   1   8   0   4   5   0 | 1.5   0   9   0 | squeezing ball, hand grip, finger tapping, hand exercises
    1   2   6   0   0   1   0   0 |   0   0   0   5 | 0.5 0.5   0 0.5   0   0 3.5 3.5   0 | 0.5   0   6   0 | neck exercises, turning head, nodding, shaking head, neck rotation, neck stretch, head rotation, chin tucks
  3.5   2 8.5   0 0.5 7.5   1   0 |   2   0   0   5 |   5   3   1 3.5   0   0 4.5 4.5   0 |   0   0   0   0 | trunk rotation, trunk twists, twisting, torso rotation, torso twists, waist rotation, waist twists
    2   1 6.5   0 0.5 2.5   3   0 |   3   0   0   5 | 3.5   2   1   4   0   0 4.5 4.5   0 |   3   1 5.5   0 | physiotherapy, physical therapy, rehabilitation, rehab exercises
    2   1 8.5   0 0.5 3.5   1   0 |   4   0   0   5 | 0.5 0.5   0 0.5   0   0   4   5   0 |  10   0   6 1.5 | knee rolling, knee rolls, lumbar rotation, lower trunk rotation
  1.5 1.5 8.5   0 0.5 2.5   1   0 | 0.5   0   0   5 | 4.5 2.5 1.5   2   0   0 8.5   5   0 | 9.5  10  10   0 | prone punches, prone reaches
    1   1 8.5   0   0 0.5 1.5   0 |   0   0   0   5 |   4   2 0.5   6   0   0 5.5 2.5   0 |  10  10  10   0 | prone forearm raises, prone arm raises, prone elbow extensions
  1.5   1 8.5   0 0.5 0.5 1.5   0 |   0   0   0   5 |   4   2 0.5   6   0   0 4.5 5.5   0 | 0.5   0   5   0 | forearm raises, elbow extension, elbow bends
  1.5   1 8.5   0   0 1.5 1.5   0 | 3.5   0   0   5 | 0.5 0.5   0 0.5   0   0   4   5   0 |  10   5 9.5   0 | hip extensions, prone leg raises
  1.5 1.5 8.5   0 0.5   2   1   0 | 0.5   0   0   5 | 2.5   3 0.5 1.5   0   0 2.5 1.5   0 |   0   0   3   0 | shoulder rolls, shoulder circles, scapular squeezes, shoulder blade squeezes
  2.5   2 8.5   0 0.5 5.5   1   0 |   3   0   0   5 |   3   3 0.5 1.5   0   0 3.5 3.5   0 | 0.5   1 0.5   0 | hip circles, hip rotation, weight shifting, swaying
  2.5 1.5 8.5   0 0.5   6   1   0 |   1   0   0   5 |   4 2.5   1   4   0   0 4.5 3.5   0 | 1.5   0   0   2 | side bends, lateral bends

# Ball and racket sports
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  7.5   6 3.5   7   7   7   7   0 | 7.5   7   4   5 | 8.5 5.5   7   7   1   4 4.5 4.5   0 |   0   2 2.5   0 | playing basketball, basketball
  4.5 4.5   8   2   3 3.5   2   0 | 3.5   3   1   5 |   8 6.5   7   5 1.5 0.5 3.5   4   0 |   0 2.5 1.5   0 | dribbling basketball, dribbling, bouncing ball, dribbling ball
  5.5   2 3.5 4.5 5.5 4.5   7   0 |   5   3   1   5 | 7.5   4   7   7   1   1 6.5 6.5   0 |   0   1 1.5   0 | shooting basketball, shooting hoops, free throws, jump shot, basketball shot
  7.5   7 4.5   7   7 6.5   7   0 | 8.5 8.5 5.5   5 | 7.5 5.5 4.5   5   0 7.5 3.5 3.5   0 |   0 1.5 2.5   0 | playing soccer, soccer, football, playing football, futsal
  5.5 3.5 3.5   5   4 4.5 6.5   0 | 6.5 5.5 1.5   5 | 5.5   4   3   4   0 4.5 2.5   2   0 |   0   1 1.5   0 | kicking ball, kicking, kicking soccer ball, kicking football, passing soccer ball, soccer pass, soccer kick
    7   7   6   6   6   5   4   0 | 7.5 8.5 3.5   5 | 6.5 5.5 4.5   5   0 6.5 3.5   3   0 |   0 1.5 2.5   0 | dribbling soccer ball, dribbling football, juggling soccer ball
    4 1.5   4 1.5   2   4 6.5   0 |   3   2 0.5   5 |   7   4   7   7   2 0.5   5   5   0 |   0   1 0.5   0 | playing catch, catch, throwing and catching, catching ball, tossing ball, throwing and catching ball, catching object
    5 1.5 2.5   3   3   7 8.5   0 | 4.5   2 0.5   5 | 8.5   4 8.5 8.5   2 0.5   6 5.5   0 |   0   1 0.5   0 | throwing, throwing ball, pitching, javelin, shot put, overhand throw, overarm throw, baseball pitch
    5 3.5   3 3.5 3.5   5 6.5   0 |   5   5 2.5   5 |   7   4   7   7   2   3   4   4   0 |   0   1 0.5   0 | playing frisbee, frisbee, disc golf
    3   3   9   0   1 1.5   1   0 | 1.5 0.5   0   5 |   7   6   5 3.5   3 0.5 4.5   5   0 |   0   1 0.5   0 | juggling
  6.5   4 2.5 6.5 6.5   7 8.5   0 | 6.5   5   2   5 |   8   4   8   7   1 2.5 5.5   5   0 |   0   2 2.5   0 | playing volleyball, volleyball, beach volleyball
  7.5   6 3.5   7   7   7   7   0 | 7.5   7 4.5   5 | 8.5   5   7 7.5   1   4   5   5   0 |   0   2 2.5   0 | playing handball, handball, netball, dodgeball
    8   7 4.5   8   7 7.5   8   0 | 8.5 8.5 5.5   5 |   8 5.5   6   5   0 7.5   4   4   0 |   0 2.5 2.5   0 | playing rugby, rugby, american football
    7   7 4.5   6   6 6.5   7   0 | 7.5 8.5 5.5   5 | 7.5 5.5   7   6   0 3.5   3   3   0 |   2   4   3   0 | playing hockey, hockey, field hockey, lacrosse, floorball
  4.5   3   2   3   3 5.5   9   0 | 4.5   4   2   5 | 6.5   4   7   6   2 2.5   4   4   0 |   0   2 1.5   0 | playing baseball, baseball, softball, cricket, playing cricket
  4.5 1.5 2.5   3   3   8 8.5   0 |   4   1 0.5   5 | 8.5   4 8.5   8   2 0.5   6 6.5   0 |   0 1.5 1.5   0 | batting, swinging bat, baseball swing, bat swing, cricket shot
    7 5.5 3.5   6   6 7.5 7.5   0 |   7 6.5   3   5 | 8.5   4   8 8.5   1   3 4.5 4.5   0 |   0   2   2   0 | playing tennis, tennis, padel, pickleball
  5.5 1.5 2.5   4 4.5   7 8.5   0 | 4.5   2 0.5   5 |   9   4 8.5 9.5   2 0.5   7 6.5   0 |   0   1 0.5   0 | tennis serve, serving ball, serve
    5 1.5   5   3   3 7.5   7   0 |   5   3 0.5   5 | 8.5   4 8.5 8.5   2 0.5 4.5 4.5   0 |   0   1 1.5   0 | forehand, tennis swing, swinging racket
  6.5 5.5 3.5   6   6 6.5 7.5   0 |   7 6.5 2.5   5 | 8.5   5   9   9   1   3   6   6   0 |   0   2   2   0 | playing badminton, badminton
  7.5 5.5 3.5   7   6 7.5 6.5   0 | 7.5 6.5   3   5 | 8.5 4.5   8 8.5   1   3   4 4.5   0 |   0   3   3   0 | playing squash, squash, racquetball
    5   4 5.5   3 3.5   5 5.5   0 | 4.5 3.5   1   5 | 7.5   5 6.5   7   1   0 4.5   5   0 |   0 2.5   2   0 | playing table tennis, table tennis, ping pong
  4.5   4   4   2 2.5   5   7   0 | 4.5   6 2.5   5 | 5.5   3 4.5   5   0   5 2.5   2   0 |   0 1.5 0.5   0 | playing golf, golf
    4 1.5   2   1 1.5   8   9   0 |   3   0   0   5 |   8   3 7.5   8   2 0.5 3.5   3   0 | 1.5 3.5 1.5   0 | golf swing, swinging golf club, golf drive, tee shot, full swing
    4   4   4   2 2.5   5   8   0 | 4.5   4   1   5 |   6   3 4.5 5.5   0   2   3   3   0 |   0 2.5   2   0 | bowling, boules, petanque
  2.5   2 1.5   1   1   3   7   0 |   3   3 0.5   5 |   4   3 3.5   3   2   1 3.5   3   0 |   2   4 0.5   0 | playing billiards, billiards, snooker, playing pool
    2 0.5   4 0.5 0.5 1.5 6.5   0 | 1.5   1 0.5   5 | 5.5 3.5   6 5.5   2 0.5   7 7.5   2 |   0   1 0.5   0 | playing darts, darts, throwing darts
  1.5   0   2   0   0 1.5   6   0 | 0.5   0   0   5 |   3 1.5 3.5   3   2   0   7 5.5   4 |   0   0   0   0 | archery, shooting, aiming
  4.5   2   4   3   3 4.5   8   0 | 4.5 3.5   1   5 | 7.5 4.5   8   5   2 0.5   6 6.5   0 |   0 1.5   2   0 | volley, tennis volley
  4.5 1.5 4.5 2.5 2.5   6 7.5   0 | 4.5   3 0.5   5 | 7.5   4 6.5 6.5   2 0.5   5   5   0 |   0 1.5   2   0 | tennis slice, backhand slice, forehand slice, drop shot
    5 1.5   4 3.5   4 6.5   8   0 | 4.5   3   1   5 |   9 4.5   9 9.5   2 0.5   8   8   0 |   0 0.5   1   0 | badminton clear, overhead clear, overhead stroke, lob
  2.5 0.5   3 0.5   1   3   8   0 |   2   1   0   5 |   6   4   6   6   2 0.5   4   4   0 |   0   1 0.5   0 | badminton serve, underhand serve, table tennis serve
    4 3.5   8 1.5   2 5.5   3   0 | 3.5 1.5 0.5   5 |   8   5   7 6.5   1   0   5 5.5   0 |   0 2.5   2   0 | table tennis forehand, forehand loop, topspin, forehand drive
    3 3.5   8   1 1.5   3   3   0 | 2.5   1 0.5   5 |   7   5   7   6   1   0   5 5.5   0 |   0 2.5   2   0 | table tennis backhand, backhand push, backhand flick, backhand drive
  1.5 0.5   2   0   0 2.5 7.5   0 | 0.5   0   0   5 | 3.5   3   2   2   1   0   2   1   0 |   2 4.5   1   0 | golf putt, putt, golf putting
  2.5   1   2 0.5 0.5   5 8.5   0 | 1.5   0   0   5 |   6 3.5 5.5 4.5   2 0.5 2.5   2   0 | 1.5   4 1.5   0 | golf chip, chip shot, pitch shot
  7.5   2 2.5 8.5 8.5 7.5   9   0 | 7.5 3.5   2   5 | 9.5   4  10 9.5   1   2   8 7.5   0 |   0   1   2   0 | volleyball spike, spike, volleyball attack
  4.5 1.5 2.5   3   3   6 8.5   0 |   4   2 0.5   5 | 8.5   4 9.5 8.5   1 0.5 7.5   7   0 |   0   1 0.5   0 | volleyball serve
    4 1.5   4 2.5 3.5   4 7.5   0 | 4.5 2.5 0.5   5 |   6 3.5   8 3.5   0   0   4 3.5   0 | 0.5   3 3.5   0 | volleyball pass, volleyball dig, volleyball bump, forearm pass
  3.5 1.5   4   2 3.5 2.5   7   0 | 3.5   2 0.5   5 |   6   4   6   4   3   0   9   9   0 | 0.5   0 1.5   0 | volleyball set, overhead pass
    7 1.5   3   8 8.5   3 8.5   0 |   7   2 0.5   5 |   7   3 5.5   4   0   1 9.5 9.5   0 |   0 0.5 1.5   0 | volleyball block, rebounding
  7.5 5.5   3   8   8   6   8   0 |   8   7 4.5   5 |   8 4.5 6.5 7.5   1   3 6.5 6.5   0 |   0 1.5   3   0 | layup, dunk
  3.5 1.5   4 1.5   2 3.5 7.5   0 |   3   2 0.5   5 | 7.5 4.5 7.5 5.5   2   0   6 5.5   0 |   0   1   1   0 | chest pass, basketball pass, bounce pass, passing ball
  7.5   6 2.5 8.5   7   9   9   0 |   8   7 5.5   5 | 9.5 4.5 8.5  10   2   4 6.5 5.5   0 |   1 2.5   2   0 | cricket bowling, fast bowling, spin bowling
    3   1   3   1 1.5 3.5   8   0 | 2.5   1 0.5   5 | 6.5 3.5 4.5   6   2 0.5 3.5   3   0 |   0 1.5   1   0 | underhand throw, underarm throw, tossing
    5 1.5 2.5   3   3   8 8.5   0 | 4.5   2   1   5 | 8.5   4   9 6.5   1 0.5 3.5   3   0 | 2.5 4.5 2.5   0 | slap shot, hockey shot, wrist shot
    5 1.5   5   3   3   7   7   0 |   5   3 0.5   5 |   8   4   8   7   2 0.5   5   5   0 |   0 1.5 1.5   0 | backhand
  6.5 1.5 2.5   6   6 7.5   9   0 |   6   3   1   5 | 9.5 4.5 9.5 9.5   2 0.5   8 7.5   0 |   0   1   1   0 | smash, overhead smash

# Other sports
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    7   6   5   4   5   7   6   0 | 5.5 3.5   1   5 | 9.5 6.5  10   7   0   0 7.5 7.5   3 |   0 1.5 1.5   0 | boxing, punching, shadow boxing, punching bag, sparring
  7.5 4.5   3   6 5.5   8   8   0 |   8 3.5   1   5 |   9 5.5   9   7   0   0 6.5 6.5 1.5 |   0 1.5   3   0 | martial arts, karate, taekwondo, kickboxing, kung fu, fighting
  6.5 2.5 1.5   5 4.5   9   8   0 | 6.5 3.5   1   5 | 7.5 4.5 6.5   7   0   0   5   5 0.5 |   3   5   5 2.5 | wrestling, judo, jiu jitsu, grappling
  6.5   6   4 5.5   5 4.5 7.5   0 |   7   5   2   5 | 7.5 6.5 7.5   6   0   0   5   5   0 |   0 1.5 3.5   0 | fencing, kendo
  8.5 4.5   3 8.5 8.5  10   8   0 | 8.5   4   3   5 |   9 4.5 7.5   9   0   0 6.5   5   0 |   3 3.5   4 1.5 | gymnastics, tumbling, cartwheels, acrobatics, parkour
    4 1.5 2.5   2   3   5 6.5   0 | 4.5   3 0.5   8 |   5 2.5 3.5   5   3   1 8.5   8   0 |   0 1.5 4.5   0 | rock climbing, climbing, bouldering, wall climbing, mountaineering
  5.5   3   9   0 1.5   7   1   0 |   6   0   0   5 | 7.5   3 3.5   9   0   0 6.5   4   0 |  10 9.5  10   3 | swimming, swimming laps
  5.5   3   9   0 1.5   7   1   0 |   6   0   0   5 | 7.5   3 3.5   9   0   0 6.5   4   0 |  10 9.5  10   3 | front crawl, freestyle, swimming freestyle, swimming front crawl, swimming crawl, crawl stroke
    5   2   9   0   3   5   1   0 |   6   0   0   5 | 6.5   3 3.5 6.5   0   0   7   5   0 |   8 8.5 8.5   0 | breaststroke
  5.5   3   9   0 1.5   7   1   0 |   6   0   0   5 | 7.5   3 3.5   9   0   0 6.5 5.5   0 |  10   0  10   3 | backstroke
  6.5 2.5   9   0 4.5   8   1   0 |   6   0   0   5 | 8.5 3.5 4.5   9   0   0 6.5   4   0 |  10 9.5  10   0 | butterfly stroke, swimming butterfly, butterfly, swimming fly
  4.5   3   7   0 2.5 3.5   1   0 | 5.5   0   0   5 | 5.5   4   2 5.5   0   0   5 4.5   0 |   0 1.5   5   0 | treading water, water aerobics, water polo
    3 2.5   7   0 0.5 2.5   1   0 | 4.5   0   0   5 | 2.5   2 0.5 2.5   0   0   4   4   0 |  10 9.5  10   1 | scuba diving, snorkeling, diving
    4   3 8.5 0.5   1   6   1   1 | 1.5   0   0   5 |   7 3.5   3   6   0   0   6 5.5   0 | 0.5   1 9.5   0 | kayaking, canoeing, paddling, rafting
    4   2 8.5 0.5   1   5   1   1 | 2.5   0   0   5 |   6 3.5   3   4   0   0 5.5   5   0 |   0 2.5 1.5   0 | paddleboarding, stand up paddling
  5.5 1.5 2.5 2.5   4   6 6.5   4 | 4.5   0   0   5 |   6   3 3.5   5   0   0   5 4.5   0 | 2.5 4.5   5   0 | surfing, windsurfing, kitesurfing, water skiing
    3   1   3   0 1.5 3.5   5 3.5 |   2   0   0   5 | 4.5   3 3.5   4   2   0 4.5 4.5   0 | 1.5   0   8   0 | sailing
    6   2   6   3 4.5   5   3   7 |   6   0   7 1.5 | 5.5 3.5 3.5   3   0   0   4 4.5   0 | 1.5 3.5 4.5   0 | skiing, downhill skiing, alpine skiing
    6   2   5   3 4.5   6   4   7 |   6   0   7 1.5 | 5.5 3.5 3.5   4   0   0 3.5   3   0 |   0 2.5   4   0 | snowboarding
  6.5 4.5   9   2 4.5   6 0.5 2.5 |   7   7 6.5   5 |   8   4   5   5   0  10   4   4   0 | 1.5 3.5 2.5   0 | cross country skiing, nordic skiing, roller skiing
    6   4 7.5 2.5 3.5   5   2 2.5 | 6.5 6.5   7   5 |   6 3.5   2   4   0   7   3 2.5   0 |   0   3   3   0 | ice skating, skating, figure skating, ice hockey
    6   4 7.5 2.5 3.5   5   2   6 | 6.5 6.5   7   5 |   6 3.5   2   4   0   7   3 2.5   0 |   0   3   3   0 | roller skating, rollerblading, inline skating
  5.5 2.5   4 4.5 3.5 4.5 5.5 7.5 |   6   3   4   5 | 5.5 3.5 3.5   4   0   2   3 2.5   0 |   0   2   2   0 | skateboarding, longboarding
  5.5 4.5   7   3   5   4   2   0 |   6  10 2.5   6 | 5.5 4.5   2   3   0   7 3.5 3.5   0 |   0 1.5 2.5   0 | snowshoeing
  4.5 3.5   6   2 2.5 4.5 6.5   0 | 3.5 1.5 0.5   5 |   9   6  10 5.5   0   0 7.5   7   3 |   0   1 1.5   0 | jab, straight punch, cross punch, front punch
    5   3   6   2 2.5 7.5 6.5   0 |   4 1.5 0.5   5 |   9   5 9.5   7   0   0 7.5 6.5   3 |   0 1.5 1.5   0 | hook punch, hook, hooks
    5   3   6   2   4 6.5 6.5   0 |   4 1.5 0.5   5 |   9   5 9.5 5.5   0   0 6.5   8   3 |   0 1.5   2   0 | uppercut
    6   2   5 4.5 4.5 6.5 7.5   0 |   9 2.5 0.5   5 | 6.5 3.5   5   5   0 1.5 6.5   7 1.5 |   1 0.5   4   0 | front kick, side kick, roundhouse kick, high kicks, karate kick
    4   2 8.5   0 1.5   4   1   0 | 5.5   0   0   5 | 5.5   3   2 5.5   0   0 6.5   5   0 | 9.5   2 9.5   9 | sidestroke
    4   4 8.5   0 1.5   3   1   0 |   5   0   0   5 |   6   5   2 4.5   0   0 5.5 3.5   0 | 6.5 7.5   7   0 | dog paddle, doggy paddle
  3.5   7   9   0   1 2.5 0.5   0 | 6.5   0   0   5 |   2   5   1   1   0   0  10   5   0 | 9.5 9.5  10   0 | kickboard, kicking with kickboard, swimming kick, kick drill, dolphin kick
  5.5   1   1   3 3.5 9.5   9   0 | 6.5   0   0   5 | 6.5 2.5   5   9   0   0 7.5   5   0 |   9   6   7   4 | swimming turn, flip turn, tumble turn, turning at wall, turning at pool wall, pool turn, wall push off
  0.5   0 0.5   0   1   1   1   0 | 1.5   0   0   5 |   2   2   0   2   0   0 5.5   5   0 | 9.5   0 9.5   0 | floating

# Dance, music and leisure
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  6.5   6   6   4 5.5 6.5   3   0 | 6.5   5   1   5 |   7   5   4   6   0   3   5   5   0 |   0 0.5 1.5   0 | dancing, disco, hip hop
  5.5 5.5   7   3   4   5   2   0 |   6 7.5 2.5   5 |   5   5   2 3.5   0   1 6.5 6.5   0 |   0 0.5   1   0 | ballroom dancing, waltz, tango, salsa
    6 3.5   4 4.5 5.5 6.5   5   0 |   7   4   1   5 | 6.5   3   2   7   0   3 6.5 5.5   0 |   0 0.5 2.5   0 | ballet
  1.5   0   4   0   0 1.5 2.5   0 |   1   0   0   5 |   4 7.5 4.5   2  10   0 4.5   5   0 |   0   1   9   0 | playing piano, piano, playing keyboard
  1.5   0   7   0   0 1.5 2.5   0 |   1   0   0   5 |   5 7.5   4 4.5   8   0 4.5 5.5   0 |   0   1   7   0 | playing guitar, guitar, strumming, playing ukulele
    2   0 5.5   0   0   2 2.5   0 |   1   0   0   5 |   5   5 2.5 3.5   7   0 6.5   7   0 |   0   0   5   0 | playing violin, violin, playing cello, playing viola
    4   6   8   1 1.5   3 2.5   0 | 3.5   0   0   5 |   8   8   9   5   3   0 4.5   5   0 |   0   1   9   0 | playing drums, drumming, drums
    1   0 2.5   0   0 1.5 2.5   0 |   1   0   0   5 |   2   5 1.5   1   8   0   7   8   7 |   0   0   5   0 | playing flute, playing trumpet, playing saxophone, playing clarinet
    3   3 6.5   0   0   3   3   0 | 1.5   0   0   5 |   7 5.5   4   6   0   0 6.5 6.5   0 |   0   0   0   0 | conducting, conducting orchestra
  1.5   0   2   0   0 1.5   2   0 |   1   0   0   5 | 2.5   2   1   2   0   0 4.5 4.5   2 |   0   0   0   0 | singing, karaoke
  0.5   0   0   0   0 0.5 1.5   0 |   0   0   0   5 |   1 0.5   0   1   0   0 3.5 4.5 0.5 | 3.5   0   9   0 | watching tv, watching television, tv, television, watching movie, watching video, watching, watching screen
  0.5   0   0   0   0 0.5   1   0 |   0   0   0   5 |   1 0.5   0 0.5   0   0 3.5 4.5 0.5 |   2   0   9   0 | listening to music, listening, attending lecture, in class
  0.5   0   0   0   0 0.5 2.5   0 |   0   0   0   5 | 1.5   1   1 1.5 1.5   0   5   6 0.5 | 1.5 0.5   9   0 | reading, reading book, reading newspaper, reading magazine
    1   0 1.5   0   0 0.5   3   0 |   0   0   0   5 |   2   6 2.5 1.5   9   0   4   5   0 | 1.5   1   9   0 | playing video games, gaming, video games, using controller
    1   0   1   0   0 1.5 6.5   0 |   0   0   0   5 |   3 2.5 2.5 3.5   5   0 4.5 5.5 1.5 |   0   2   9   0 | playing cards, board games, playing board games, playing chess, chess, jigsaw puzzle, doing puzzles
    1   0   7   0   0 0.5 1.5   0 |   0   0   0   5 |   3   6   2 3.5  10   0 4.5   6   0 |   1 0.5   9   0 | knitting, crocheting
    1   0   5   0   0 0.5 3.5   0 |   0   0   0   5 | 3.5   3   2 4.5  10   0 4.5   6   0 |   0   2   9   0 | sewing, embroidery, stitching, mending
  1.5   0 2.5   0   0 1.5 4.5   0 |   0   0   0   5 |   4 4.5 2.5 4.5   8   0 4.5   5   0 |   0   2   9   0 | crafting, pottery, sculpting, origami, model building
  1.5   0   0   0   0 1.5   6   0 | 1.5   1   0   5 |   3 1.5   1 3.5   3   0   7   8   4 |   0   0   0   0 | taking photos, photography, taking selfie, filming
  1.5   0 2.5   0   0 1.5   6   0 |   1   0   0   5 | 3.5   4   3 3.5   3   0 4.5 5.5   0 |   0   0   4   0 | fishing, angling
  4.5   3   2 2.5   3 5.5 7.5   0 | 4.5   4 1.5   5 | 5.5   4   4 5.5   2   2   4   4   0 |   0   3 4.5   0 | playing with children, playing with kids, playing with dog, playing
  4.5 1.5 9.5   0 4.5   5   0   0 | 4.5   0   0   5 |   4 2.5   0 2.5   0   0 6.5 8.5   0 | 2.5   0   9   0 | swinging on swing, playground swing
  1.5   2   9   0   0 2.5   0   0 | 1.5   0   0   5 | 1.5   3   0   1   0   0 3.5 4.5   0 | 2.5   0   9   0 | rocking, rocking chair
  1.5   0   6   0   0   1 2.5   0 |   0   0   0   5 |   4   4 1.5 2.5   2   0   3   4   0 |   0   2   7   0 | petting, petting dog, petting cat, stroking

# Desk work and devices
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    1   0 2.5   0   0 0.5   3   0 |   0   0   0   5 | 2.5   8   4   1  10   0 4.5 5.5   0 |   0   1   9   0 | typing, typing on keyboard, keyboarding, typewriting, data entry, keyboard, typing on computer
    1   0 1.5   0   0 0.5 4.5   0 |   0   0   0   5 |   2   6   3 1.5 7.5   0 4.5 5.5 0.5 |   0   1   9   0 | computer work, using computer, working at computer, using laptop, working on laptop, computer, laptop, using pc, programming, coding, emailing, sitting at computer
  0.5   0   1   0   0 0.5   4   0 |   0   0   0   5 | 1.5   4   2 0.5   6   0 4.5   5   0 | 0.5   1   9   0 | using mouse, clicking, browsing internet, browsing web, surfing the web, surfing the internet, web browsing, browsing, mouse, computer mouse
    1   0 1.5   0   0   1   5   0 |   0   0   0   5 | 2.5 4.5 2.5 2.5 6.5   0 4.5 5.5   1 |   0 1.5   9   0 | desk work, office work, working at desk, working, paperwork, studying, doing homework, sitting at desk, office
    1   0 3.5   0   0 0.5 2.5   0 |   0   0   0   5 |   2   7 2.5   1   9   0 4.5   5   0 |   0 2.5   9   0 | writing, handwriting, writing by hand, taking notes, writing with pen, signing, writing on paper, writing in notebook
    1   0   4   0   0 0.5 3.5   0 |   0   0   0   5 | 2.5   6 2.5   2   9   0 4.5   5   0 |   0 2.5   9   0 | drawing, sketching, coloring, doodling
  1.5   0   4   0   0 1.5 3.5   0 |   0   0   0   5 | 3.5   4   2   3 6.5   0   6 6.5   0 |   0   1   5   0 | painting picture, painting, painting canvas
    2   0   3   0   0 1.5 3.5   0 | 1.5 0.5   0   5 |   4   7   3 2.5   7   0 7.5   8   0 |   0   0   0   0 | writing on whiteboard, writing on blackboard, writing on board
  0.5   0 1.5   0   0 0.5 2.5   0 |   0   0   0   5 | 1.5   6 1.5   1   8   0   5 6.5   0 | 0.5   1   7   0 | texting, using phone, using smartphone, typing on phone, messaging, phone, smartphone, looking at phone, playing on phone, typing message, checking phone
  0.5   0   2   0   0 0.5 2.5   0 |   0   0   0   5 | 1.5 3.5 1.5   1   6   0   5 6.5   0 | 0.5   1 8.5   0 | scrolling, swiping, using tablet, scrolling on phone, scrolling on tablet, browsing on phone, social media
    1   0   0   0   0   1 2.5   0 | 0.5   0   0   5 | 1.5 1.5   1 1.5 0.5   0   8   9  10 | 0.5   0 5.5   0 | talking on phone, phone call, calling, phoning, making a call, answering phone, telephoning, making phone call, answering call
  1.5   0   1   0   0 1.5   5   0 |   1   0   0   5 | 3.5 3.5   2   4 1.5   0 4.5   5   1 | 0.5   0 5.5   0 | talking, chatting, conversation, speaking, socializing, discussing
    1   0   1   0   0   1   5   0 | 0.5   0   0   5 | 2.5 2.5   2 2.5 1.5   0 4.5 5.5 1.5 |   1   0   9   0 | meeting, running a meeting, in a meeting, video call
  2.5 1.5   1 0.5   1   2   5   0 | 2.5   2 0.5   5 | 4.5   4   2   5 1.5   0 4.5   5 0.5 |   0   0   0   0 | presenting, giving a talk, teaching, lecturing, giving presentation
  1.5   0 3.5   0   0   1   5   0 |   0   0   0   5 |   4 3.5   3 5.5   6   0 4.5 5.5   0 |   0 1.5   9   0 | turning pages, flipping pages, filing, sorting papers, counting money
  1.5   0 5.5   0   0 1.5 3.5   0 |   0   0   0   5 | 3.5   6 3.5 2.5   8   0 4.5   5   0 |   0   2   9   0 | cutting with scissors, cutting paper, stapling
  0.5   0   0   0   0 0.5   5   0 |   0   0   0   5 |   2   2   0   2   4   0 4.5 5.5 0.5 | 3.5   0   9   0 | using remote control, remote control, changing channels
  0.5   0 1.5   0   0 0.5 3.5   0 |   0   0   0   5 | 1.5 4.5 1.5   1 7.5   0 4.5   5   0 | 0.5   1   9   0 | using touchpad, touchpad, trackpad
  0.5   0   2   0   0 0.5   3   0 |   0   0   0   5 |   2 6.5 2.5   1 8.5   0 4.5 5.5   0 | 0.5 1.5   9   0 | typing on tablet, typing on touchscreen, touchscreen
  0.5   0 0.5   0   0 0.5 2.5   0 |   0   0   0   5 |   1 1.5   1   1   3   0   5 6.5   0 |   1   1   8   0 | reading on phone, reading on tablet, watching on phone, watching video on phone
  1.5   0   0   0 0.5   2 7.5   0 |   1   0   0   5 |   4 2.5   3 4.5   6   0 3.5   4   0 | 0.5 2.5   2   0 | plugging in, unplugging, inserting plug, inserting card

# Eating and drinking
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  1.5   0 2.5   0   0 1.5   5   0 |   0   0   0   5 | 3.5 2.5   2   5   4   0 5.5 6.5   5 |   0 1.5   9   0 | eating, having a meal, dining, having breakfast, having lunch, having dinner, breakfast, lunch, dinner, meal, eating meal, eating food, feeding oneself
  1.5   0   4   0   0 1.5   4   0 |   0   0   0   5 | 3.5 2.5 1.5   5   3   0   6 6.5   6 |   0 2.5   9   0 | eating soup, eating with spoon, eating cereal, eating yogurt, eating porridge, eating ice cream, spooning
  1.5   0 2.5   0   0 1.5   5   0 |   0   0   0   5 | 3.5 3.5 2.5   5   5   0 5.5   6 4.5 |   0   2   9   0 | eating pasta, eating with fork, eating spaghetti, eating salad, eating rice
  1.5   0   3   0   0 1.5   5   0 |   0   0   0   5 | 3.5   5   3   4 5.5   0   5 5.5   3 |   0   2   9   0 | eating with knife and fork, eating steak, cutting food
  1.5   0 2.5   0   0 1.5   5   0 |   0   0   0   5 | 3.5   3   2   5 6.5   0 5.5 6.5   5 |   0   2   9   0 | eating with chopsticks, eating sushi
  1.5   0   3   0   0   1 5.5   0 |   0   0   0   5 | 3.5 2.5   2   6 4.5   0   6   7 5.5 | 0.5   1   9   0 | eating chips, snacking, eating snack, eating crisps, eating popcorn, eating nuts, eating fries, eating with fingers, finger food
  1.5   0 1.5   0   0 1.5 5.5   0 |   0   0   0   5 |   3 1.5 1.5 4.5 2.5   0   6 7.5 5.5 |   0 1.5   9   0 | eating sandwich, eating burger, eating pizza, eating bread, eating toast, eating with hands, eating hamburger
  1.5   0   2   0   0 1.5 5.5   0 |   0   0   0   5 |   3 1.5 1.5 4.5 2.5   0 6.5   8   6 | 0.5 0.5   8   0 | eating apple, eating fruit, eating banana
  0.5   0   2   0   0 0.5   0   0 |   0   0   0   5 |   1 0.5   0 0.5   0   0   4   5   0 | 1.5   0   9   0 | chewing, chewing gum
    1   0   2   0   0   1   6   0 |   0   0   0   5 |   3 1.5 1.5 5.5   1   0 5.5 6.5 5.5 | 0.5 0.5   9   0 | drinking, drinking from cup, drinking from glass, drinking water, drinking from mug, having a drink, drinking beer, drinking juice
    1   0   2   0   0   1   6   0 |   0   0   0   5 | 2.5 1.5   1 4.5   1   0 5.5 6.5 4.5 |   1 0.5   9   0 | drinking coffee, drinking tea, sipping, drinking wine, coffee break
    1   0   2   0   0   1   6   0 |   0   0   0   5 | 3.5 1.5 1.5 6.5   2   0 6.5 7.5 6.5 | 0.5   0   6   0 | drinking from bottle, drinking from can, gulping
    1   0   2   0   0   1   6   0 |   0   0   0   5 |   2 1.5 1.5 2.5   1   0   6   7 5.5 | 0.5 0.5   9   0 | drinking with straw, drinking from straw
    1   0   3   0   0   1   6   0 | 0.5   0   0   5 |   3 1.5 1.5 5.5 2.5   0   5   6 4.5 | 0.5   0   4   0 | smoking, smoking cigarette, vaping
  1.5   0 0.5   0   0   1   6   0 |   0   0   0   5 |   4 3.5   3 6.5   6   0 5.5 6.5 3.5 | 0.5 0.5 4.5   0 | taking medication, taking pills, taking medicine, swallowing pill

# Cooking
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  2.5   1 2.5 0.5 0.5 2.5 5.5   0 |   2 1.5 0.5   5 |   5   5   4   5   5   0 4.5   5   0 |   0 1.5   0   0 | cooking, preparing food, preparing meal, making dinner, making breakfast, making lunch, meal preparation, food preparation, kitchen work, baking, making meal, making food
    2   0   7   0 0.5   1   3   0 |   1   0   0   5 |   5   7   7   2   4   0 4.5 4.5   0 |   0   2   0   0 | chopping, chopping vegetables, cutting vegetables, dicing, mincing, cutting, chopping onions, cutting fruit
    2   0 6.5   0 0.5   1   3   0 |   1   0   0   5 | 4.5   6 3.5   2   4   0 4.5 4.5   0 |   0   2   0   0 | slicing, slicing bread, cutting bread, carving, cutting meat
  1.5   0   6   0 0.5   1   3   0 |   1   0   0   5 |   4   6   4   4   8   0 4.5 5.5   0 |   0   2   0   0 | peeling, peeling potatoes, peeling vegetables
  2.5   0 8.5   0 0.5   1   3   0 |   1   0   0   5 |   6   8   5   2   4   0 4.5 4.5   0 |   0   2   0   0 | grating, grating cheese
    2   0 8.5   0 0.5   1   2   0 |   1   0   0   5 | 4.5 6.5   2   3 2.5   0   5 4.5   0 |   0 1.5   0   0 | stirring, stirring pot, mixing
  2.5   0   9   0 0.5   1   2   0 |   1   0   0   5 |   7   9   4 4.5 2.5   0 4.5 4.5   0 |   0 1.5   0   0 | whisking, beating eggs, whipping cream
    3 2.5   7   0   1   3   3   0 | 1.5   0   0   5 | 5.5 4.5   3   4   4   0   4 3.5   0 |   0 2.5   0   0 | kneading, kneading dough, rolling dough
    2   1   4 0.5 0.5 1.5 5.5   0 | 1.5 0.5   0   5 | 4.5   5   4   5   3   0 4.5   5   0 |   0 1.5   0   0 | frying, sauteing, grilling, barbecuing, flipping pancakes
  1.5   0 0.5   0 0.5 1.5 5.5   0 |   1   0   0   5 | 3.5 1.5 1.5   6 1.5   0   5 5.5   0 |   0   1   0   0 | pouring, pouring water, pouring drink, filling glass, running water, running tap, running a bath
    2   1 1.5 0.5 0.5 2.5 6.5   0 |   2 1.5 0.5   5 |   4 3.5   3   5   5   0 4.5   5   0 |   0   1   0   0 | making coffee, making tea, brewing coffee, preparing drink
    2   1 3.5 0.5 0.5 1.5 5.5   0 | 1.5 0.5   0   5 | 4.5   5   3   5   6   0 4.5   5   0 |   0   2   0   0 | making sandwich, spreading butter, buttering
  1.5   0   3   0 0.5 1.5 5.5   0 |   1   0   0   5 | 4.5   5   4   6   6   0   5 5.5   0 |   0   1   0   0 | opening jar, opening bottle, closing jar, closing bottle, unscrewing lid
    3   0   9   0 0.5   1   2   0 |   1   0   0   5 |   8 8.5   6   4 2.5   0   6 6.5   0 |   0 0.5   0   0 | shaking bottle, shaking cocktail, seasoning
  3.5   3 2.5 1.5   2 3.5 6.5   0 |   4   5 1.5   5 |   5   3 3.5   4   3   1   4 4.5   0 |   0   2   0   0 | setting table, laying the table, clearing table, serving food, waiting tables, serving

# Household
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  3.5 2.5 3.5   1 1.5 4.5 5.5   0 | 3.5 3.5   1   5 |   6   5   4 5.5 2.5   1   4 3.5   0 |   0   3   1   0 | housework, house cleaning, cleaning, chores, household chores, cleaning house, housekeeping, doing chores
  3.5 2.5   2   1 1.5 4.5   7   0 |   4 4.5   1   5 |   5   3 3.5 5.5 3.5   1   4 3.5   0 |   0   3   1   0 | tidying, tidying up, putting things away, organizing, cleaning up, decluttering
  3.5 2.5   6   1 1.5   4   3 1.5 | 3.5   4   1   5 | 5.5 3.5 2.5 2.5 0.5   1   3 2.5   0 |   0 2.5   1   0 | vacuuming, vacuum cleaning, hoovering, vacuum cleaner, using vacuum
  3.5 2.5 6.5   1 1.5   4   3   0 | 3.5 3.5   1   5 |   6 4.5 3.5 3.5 0.5   1 3.5 3.5   0 |   0 2.5   1   0 | sweeping, sweeping floor, using broom
    4 2.5 6.5   1 1.5 4.5   3   0 | 3.5 3.5   1   5 |   6   4 2.5   3 0.5   1 3.5 3.5   0 |   0   3   1   0 | mopping, mopping floor, cleaning floor, washing floor
    4   3   7   1 1.5 3.5 3.5   0 | 2.5 0.5   0   5 |   7 7.5   4   3 2.5   0   2   2   0 |   4   6   4   0 | scrubbing, scrubbing floor, cleaning bathroom, cleaning toilet, cleaning bathtub
    3 1.5   7 0.5 0.5   3   3   0 |   2   1   0   5 |   6   6   3 2.5   1   0 3.5 3.5   0 |   0   3   1   0 | wiping, wiping table, cleaning table, wiping counter, polishing, wiping surface
    3 1.5   7 0.5 0.5   3   3   0 |   2   1   0   5 | 6.5   6   3 3.5   1   0   8   8   0 |   0 0.5   0   0 | cleaning windows, washing windows, wiping window, erasing whiteboard, cleaning mirror
    3 1.5   5 0.5 0.5   3 4.5   0 | 2.5 2.5 0.5   5 | 5.5   6   3 4.5   1   0 5.5 5.5   0 |   0 1.5   1   0 | dusting
  2.5   0   5   0 0.5   2 3.5   0 |   1 0.5   0   5 | 5.5 6.5   4 5.5   5   0   4   4   0 |   0 2.5   0   0 | washing dishes, doing the dishes, dishwashing, washing up, dishes, rinsing dishes
  2.5   0   5   0 0.5   2 3.5   0 |   1 0.5   0   5 | 5.5 5.5   3 6.5   5   0   5 5.5   0 |   0   1   0   0 | drying dishes
    3   1   3   1 1.5   6   6   0 |   3   2 0.5   5 |   5   3 3.5 5.5 3.5   1 3.5 3.5   0 |   2   4 1.5   0 | loading dishwasher, unloading dishwasher, emptying dishwasher
  2.5   1   5 0.5 0.5 2.5   4   0 | 1.5 0.5   0   5 | 4.5 3.5 2.5   3   2   0   4   4   0 |   0   2   0   0 | ironing, ironing clothes, pressing clothes
  2.5 0.5 2.5   0 0.5   3 4.5   0 | 1.5 0.5   0   5 | 5.5   4 3.5 6.5 4.5   0 4.5   5   0 |   0   2   1   0 | folding clothes, folding laundry, folding, folding towels
    3 0.5 2.5 0.5 1.5 4.5 5.5   0 | 2.5   2 0.5   5 | 5.5   3 3.5 6.5 4.5   0 6.5 6.5   0 |   0   2   1   0 | hanging laundry, hanging clothes, hanging washing, hanging up clothes
    3   1   3   1 1.5   6   6   0 |   3   2 0.5   5 | 5.5   4 3.5   6 3.5   1   3 3.5   0 |   2   4 2.5   0 | doing laundry, laundry, loading washing machine, washing clothes, sorting laundry
  3.5 2.5   2   1 1.5 5.5   6   0 | 3.5   3   1   5 |   6 3.5   4   6 2.5   1 3.5 3.5   0 | 2.5 4.5   1   0 | making bed, changing sheets, bed making
  4.5 5.5   6   3 3.5 3.5 4.5   0 |   5   8 2.5   5 | 4.5 5.5   2   3   0   3   2 1.5   0 |   0 1.5   1   0 | taking out trash, taking out garbage, taking out rubbish
  2.5   2   2   1   1   3   5   0 |   3   3 0.5   5 | 3.5   2   2   4   0 0.5   4   4   0 |   0   2 0.5   0 | watering plants, watering, watering garden
    3 0.5 2.5   0 0.5   4 5.5   0 |   2   1   0   5 | 5.5   4 4.5 5.5 4.5   0   4   4   0 |   0   3   1   0 | packing, unpacking, packing boxes, wrapping, packaging, packing suitcase
    5   4   4   3   3   5   7   0 |   5 6.5 1.5   5 | 4.5   4   4   3   0   0   3 2.5   0 |   0   3   2   0 | moving furniture
    4 1.5   7 0.5 1.5 4.5   3   0 |   3 2.5 0.5   5 |   7   6   3 3.5   1   0   5 4.5   0 |   0   3 1.5   0 | washing car
    3   2 0.5   1   1   3   7   0 |   3   3   1   5 |   5   3   4   5   2   0   4 4.5   0 |   0   1 0.5   0 | opening door
    3   2 0.5   1   1   3   7   0 |   3   3   1   5 |   5   3   5   4   2   0   4 4.5   0 |   0   1 0.5   0 | closing door, shutting door
  2.5   1 0.5 0.5   1   3   7   0 |   2 1.5 0.5   5 | 4.5   3   4 3.5   2   0   5   5   0 |   0 1.5 0.5   0 | opening fridge, opening refrigerator, opening cupboard, opening cabinet, opening window
  2.5   1 0.5 0.5   1   3   7   0 |   2 1.5 0.5   5 | 4.5   3   5   3   2   0   5   5   0 |   0 1.5 0.5   0 | closing fridge, closing refrigerator, closing cupboard, closing cabinet, closing window
  2.5   1 0.5 0.5   1   3   7   0 | 1.5 0.5   0   5 |   4   3   4   3   2   0   3   3   0 |   0   3   1   0 | opening drawer
  2.5   1 0.5 0.5   1   3   7   0 | 1.5 0.5   0   5 |   4   3   5 2.5   2   0   3   3   0 |   0   3   1   0 | closing drawer
    3   1 0.5 0.5   1   5   7   0 |   2 0.5   0   5 | 4.5   3   4   4   2   0 2.5 2.5   0 | 2.5 4.5 1.5   0 | opening dishwasher, opening oven
    3   1 0.5 0.5   1   5   7   0 |   2 0.5   0   5 | 4.5   3   5 3.5   2   0 2.5 2.5   0 | 2.5 4.5 1.5   0 | closing dishwasher, closing oven
  1.5   1 0.5 0.5   1 1.5   7   0 | 1.5   1 0.5   5 |   4   3   3   4 3.5   0   6 6.5   0 |   0 0.5 0.5   0 | toggling switch, flipping switch, pressing button, switching light, turning on light, turning off light, pushing button
  1.5   1 0.5 0.5   1 1.5   7   0 | 1.5   1 0.5   5 | 3.5   4 3.5   7   6   0 4.5   5   0 |   0 1.5 0.5   0 | unlocking door, locking door, turning key
    2   0 1.5   0 0.5   2 6.5   0 | 0.5   0   0   5 | 4.5   4   4 5.5   6   0 4.5   5   0 |   0 1.5   4   0 | opening box, closing box, unboxing, unwrapping, tearing paper, tearing open
  2.5 0.5   3   0 0.5   3 5.5   0 | 1.5 0.5   0   5 | 5.5   4 4.5   5   5   0 4.5 4.5   0 |   0 2.5 0.5   0 | taping, taping boxes, labeling, sticking labels
    3   1 0.5 0.5   1   4 7.5   0 |   2   1 0.5   5 | 5.5 2.5 4.5   5 1.5   0 6.5 6.5   0 |   0 1.5 0.5   0 | opening trunk, opening hood, closing trunk, closing hood, opening curtains, closing curtains

# Garden and farm
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  3.5 1.5 3.5   1 1.5   5 5.5   0 |   3   2 0.5   5 | 5.5   4 4.5   5 3.5   0   2 2.5   0 |   3   5 4.5   0 | gardening, yard work, farming
    3 1.5   4   1 1.5 3.5 5.5   0 |   2 0.5   0   5 |   5   4 4.5   5   5   0   1   2   0 |   4   6 7.5   0 | weeding, planting
    5 1.5   7 2.5   3 7.5 3.5   0 |   4 1.5 0.5   5 |   7   3 6.5   5   0   0   3   3   0 | 2.5 4.5   2   0 | digging, shoveling, shoveling snow, hoeing
    4 2.5 6.5   1 1.5   5   3   0 | 3.5 3.5   1   5 | 6.5   4   4 3.5 0.5   1   4   4   0 |   0 2.5   1   0 | raking, raking leaves
    5 4.5   7   3 3.5   2   3 6.5 | 5.5  10 2.5   5 |   5   8   3   1   0   0   4   4   0 |   0   2   1   0 | mowing lawn, mowing, cutting grass, lawn mowing
    3 1.5 3.5   1 1.5 3.5 5.5   0 | 2.5   2 0.5   5 |   5   4 4.5   5 4.5   0 6.5 6.5   0 |   0   1 0.5   0 | pruning, trimming hedge, picking fruit, harvesting
  5.5   1   6 2.5   3   8 6.5   0 |   4 0.5 0.5   5 | 8.5   3  10   7   0   0 5.5   5   0 | 1.5 3.5   2   0 | chopping wood, splitting wood, swinging axe

# Personal care
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    2   0 8.5   0 0.5   1   2   0 |   1   0   0   5 | 5.5   9   4   3   3   0 7.5 7.5  10 |   0 1.5   1   0 | brushing teeth, toothbrushing, cleaning teeth
    1   0   4   0 0.5   1   2   3 |   1   0   0   5 | 2.5   7 1.5 2.5   3   0 7.5 7.5  10 |   0 1.5   1   0 | using electric toothbrush, electric toothbrush, brushing teeth with electric toothbrush
    1   0   4   0 0.5   1 3.5   0 |   1   0   0   5 |   3   6 2.5   3   8   0 7.5 8.5  10 |   0 1.5   1   0 | flossing, flossing teeth
    2   0   2   0 0.5 3.5   6   0 |   1   0   0   5 | 3.5 2.5   2   5   1   0   6   6   5 | 1.5 3.5   0   0 | rinsing mouth, gargling
  2.5   0 6.5   0 0.5 1.5 2.5   0 |   1   0   0   5 |   6 7.5   4 5.5   5   0   4   4   0 |   0 2.5   0   0 | washing hands, handwashing, rubbing hands, sanitizing hands, hand hygiene
  2.5   0   5   0 0.5 1.5 2.5   0 |   1   0   0   5 | 5.5 6.5   4   6   5   0 4.5   5   0 |   0   1   0   0 | drying hands
  2.5   0   5   0 0.5   3   4   0 |   1   0   0   5 | 5.5   6   3 5.5   5   0   7 7.5 7.5 | 2.5 4.5   0   0 | washing face
    3   0   4   0   1 3.5 4.5   0 |   2 0.5   0   5 |   6   6 3.5   7   3   0   6   6   3 |   0 1.5 0.5   0 | showering, taking a shower, washing body, washing oneself
  1.5   0   2   0   0   2 4.5   0 | 1.5   0   0   5 | 3.5 3.5   2 4.5   3   0 4.5   5 1.5 | 4.5   0 9.5   0 | bathing, taking a bath
    3   0   7   0   1   2 2.5   0 |   1 0.5   0   5 |   6   8 3.5 3.5   5   0   9 8.5   7 |   0   2 0.5   0 | washing hair, shampooing
  3.5   0   5   0   1 4.5 4.5   0 |   2 0.5   0   5 | 6.5   6 3.5   7   3   0 5.5 5.5   3 |   0 2.5 0.5   0 | drying off, toweling, drying with towel
    2   0 6.5   0 0.5   1   3   0 |   1   0   0   5 | 5.5 4.5   3 5.5   2   0 8.5   8   7 |   0 0.5   1   0 | combing hair, brushing hair, combing
    2   0 4.5   0 0.5   1   3 1.5 |   1   0   0   5 | 4.5 5.5   2   5   2   0 8.5   8   7 |   0 0.5   1   0 | drying hair, blow drying, styling hair
  1.5   0   5   0 0.5   1 3.5   0 |   1   0   0   5 | 3.5   5   2   4 5.5   0 7.5 8.5   9 |   0 1.5   0   0 | shaving
    1   0 3.5   0 0.5   1 4.5   0 |   1   0   0   5 |   3   5   2   4   8   0 7.5 8.5   8 |   0 1.5   5   0 | applying makeup, putting on makeup, makeup, applying lipstick
    2   0 5.5   0   1 2.5 4.5   0 |   1   0   0   5 |   5 5.5   2   5   3   0   5 5.5 2.5 |   0 1.5   3   0 | applying lotion, applying cream, applying sunscreen
    2   0   4   0 0.5   2 4.5   0 | 1.5 0.5   0   5 |   5   6 3.5 5.5   5   0 6.5   7   6 |   0 1.5 0.5   0 | grooming, personal hygiene, personal care
    1   0   4   0   0 0.5 3.5   0 |   0   0   0   5 | 2.5   5 3.5   3  10   0 4.5   6   0 |   0   2   9   0 | cutting nails, clipping nails, filing nails, manicure
  3.5 0.5   1   1 1.5   5 6.5   0 | 3.5   1   0   5 |   6 3.5   4 7.5 4.5   0   5 4.5   1 |   0 2.5   2   0 | dressing, getting dressed, putting on clothes, changing clothes, undressing, getting undressed, taking off clothes
    3 0.5   1 0.5   1   4 6.5   0 | 1.5   1   0   5 | 6.5 3.5   4   8 4.5   0 5.5   5   1 |   0   1   0   0 | putting on jacket, putting on coat, wearing jacket, putting on shirt
  2.5 0.5   1   1 1.5   4 6.5   0 |   3   0   0   5 | 4.5 4.5   3   5 7.5   0 0.5   2   0 |   5 6.5   8   0 | putting on shoes, tying shoelaces, tying shoes, putting on socks
  1.5   0   2   0   0   1   4   0 | 0.5   0   0   5 |   3 4.5 2.5 3.5   9   0 5.5   7   1 |   0   1   0   0 | buttoning, zipping, buttoning shirt, tying tie, putting on watch, putting on gloves, zipping jacket
  1.5   0   0   0   0   1   7   0 | 0.5   0   0   5 | 4.5 2.5 2.5   6 3.5   0 7.5   8   7 |   0 0.5   4   0 | putting on glasses, taking off glasses, putting on hat, taking off hat, putting on mask
  1.5   0   0   0   0   2   6   0 | 1.5   0   0   5 | 2.5   2   2   3   2   0 3.5 4.5   0 |   0 2.5   8   0 | using toilet, toileting, toilet, going to the toilet
  1.5   0   0   0   0   1   7   0 | 0.5   0   0   5 |   4 2.5 2.5   5 3.5   0 7.5 8.5 8.5 |   0 0.5   5   0 | blowing nose, wiping nose, wiping mouth
    3   0 2.5   1   2 3.5   9   0 | 0.5   0   0   5 |   4   4   4   5   0   0 6.5   7   6 |   0   2   5   0 | coughing, sneezing
  1.5   0   7   0   0   1 4.5   0 | 0.5   0   0   5 | 4.5 8.5   3 2.5   6   0 5.5   6   3 | 1.5   0   6   0 | scratching, itching
    1   0   0   0   0   1   5   0 | 0.5   0   0   5 |   3 2.5 1.5   4 3.5   0 7.5 8.5 9.5 |   0 0.5   7   0 | touching face, rubbing eyes, biting nails, yawning
  3.5   1   1 1.5   2   6 6.5   0 | 4.5   1   0   5 |   5 3.5 3.5 4.5   5   0   2   2   0 | 2.5 4.5   4   0 | putting on trousers, taking off trousers
    3 0.5 0.5 0.5   1   4 7.5   0 | 1.5   1   0   5 | 6.5 3.5 4.5 7.5   3   0 4.5   4 0.5 |   0 0.5   0   0 | taking off jacket, taking off coat, taking off shirt
  2.5 0.5 0.5   1 1.5 4.5 7.5   0 | 3.5   0   0   5 | 4.5 3.5 3.5 4.5 4.5   0   1   2   0 |   4 5.5 7.5   0 | taking off shoes

# Nursing and care
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
    3   2   2   1 1.5   4 6.5   0 |   3   3   1   5 | 4.5 3.5   3   5 4.5   1   4 4.5   0 |   0   3 0.5   0 | nursing care, patient care, caregiving, nursing, caring for patient
    4   1   1   1 2.5   6   8   0 | 3.5   2 0.5   5 |   5 2.5   3   4   1   1 3.5   4   0 | 2.5 4.5 2.5   0 | lifting patient, transferring patient, turning patient, repositioning patient
    3   2 4.5   1 1.5   4 4.5   0 |   2   1   0   5 | 5.5   5   3   5   3   1 3.5 3.5   0 |   2   4 0.5   0 | bathing patient, washing patient, bed bath
  1.5   0   4   0   0 1.5   4   0 |   0   0   0   5 | 3.5 2.5 1.5   4   3   0 5.5   6   0 |   0   2 7.5   0 | feeding patient, feeding baby, spoon feeding, meal assistance
  1.5   0   2   0 0.5   2 6.5   0 |   1 0.5   0   5 |   3   3   2   4 5.5   1   4 4.5   0 |   0   3   2   0 | measuring blood pressure, taking vital signs, taking pulse, taking temperature, examining patient
    1   0   2   0 0.5 1.5   5   0 |   1 0.5   0   5 | 2.5   3   2   3   8   1   4 4.5   0 | 1.5 3.5   2   0 | giving injection, drawing blood, blood collection, injecting
    2   0   4   0 0.5   2 4.5   0 |   1 0.5   0   5 | 4.5   4   2 6.5   7   1   4 4.5   0 | 1.5 3.5   2   0 | bandaging, dressing wound, wound care
  2.5   2 1.5   1 1.5   3 5.5   0 |   2   1   0   5 |   5   4   3 5.5   6   1   4   4   0 |   2   4 0.5   0 | changing diaper, changing nappy, diaper change
  2.5   3   8   0   2   3   1   0 | 2.5   1   0   5 |   3   4   0 1.5   0   0   5 5.5   0 |   0   0   0   0 | rocking baby, holding baby, cradling baby
  0.5   0   0   0   0 0.5   0   0 |   0   0   0   5 |   1 0.5   0 0.5   0   0   5 5.5   0 |   2   0   9   0 | breastfeeding, bottle feeding, nursing baby
    6 5.5 9.5 1.5 5.5   4   1   0 | 2.5   0   0   5 |   7 6.5   6   1   0   0   2 0.5   0 | 3.5 5.5   3   0 | chest compressions, cpr, resuscitation
    3 2.5   7   0   1   3   3   0 | 1.5   0   0   5 |   5   4 1.5   4   5   0   4 3.5   0 |   0   3   0   0 | massaging, giving massage
    1   0   2   0 0.5 1.5   4   0 |   1 0.5   0   5 | 2.5   4   2   4  10   1   4 4.5   0 |   0 2.5   1   0 | performing surgery, surgery, suturing, dentistry

# Factory, trade and retail
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  2.5   1   4 0.5 0.5   2   5   0 | 1.5   1   0   5 | 4.5   5   4   5   7   0 4.5   5   0 |   0   2 1.5   0 | assembling, assembly, assembly work, assembly line, factory work, manual work
  3.5   3   8   1   1 2.5   4   0 | 1.5   0   0   5 | 8.5   7  10 4.5   1   0 4.5   5   0 |   0   3 1.5   0 | hammering, nailing, using hammer
  4.5   4   9   0 1.5   4   2   2 | 2.5   0   0   5 |   8 6.5   4 1.5   1   0 3.5   4   0 |   2   4 1.5   0 | sawing, using saw, hand sawing
  3.5   4   9   0 1.5   3   2   1 |   2   0   0   5 |   7 7.5 3.5 1.5   1   0 3.5   4   0 |   0   3 1.5   0 | sanding, filing metal
    2   1   3 0.5 0.5   2   5 7.5 | 1.5 0.5   0   5 | 4.5   9 3.5   2   2   0   5 5.5   0 |   0   2 1.5   0 | drilling, using drill, power drill, using power tools
    3   1   4 0.5 0.5   2   3   9 | 1.5 0.5   0   5 | 5.5 9.5 3.5   2   2   0   4   4   0 |   0   3 1.5   0 | grinding, using grinder, using chainsaw, power sanding
  5.5   1   8   3   3   2   3  10 |   3 0.5   0   5 | 8.5  10   8   2   2   0   3   2   0 |   0   3 1.5   0 | jackhammering, jackhammer
  1.5   1   7 0.5 0.5   1   3   0 |   1   0   0   5 |   4   6   3   8   6   0 4.5   5   0 |   0   2 1.5   0 | screwing, using screwdriver, unscrewing, tightening screws, driving screws
  2.5   1 6.5 0.5 0.5 2.5   4   0 |   1   0   0   5 | 5.5 4.5 4.5 4.5   3   0 4.5   5   0 |   0   3 1.5   0 | using wrench, tightening bolts, wrenching, ratcheting
    1   1   2 0.5 0.5   1   3   0 |   1   0   0   5 |   2   3   1 1.5   5   0 4.5   5   0 | 1.5 3.5   3   0 | welding
    1   1   2 0.5 0.5   1 4.5   0 |   1   0   0   5 | 2.5   3 1.5 2.5 9.5   0 4.5   5   0 |   0 2.5   9   0 | soldering, wiring, electronics assembly
    3 1.5   7 0.5 0.5 3.5   3   0 |   2   1   0   5 |   6   4   2 3.5   1   0   7   7   0 |   0 0.5   0   0 | painting wall, decorating, plastering, rolling paint
    4 1.5 3.5   1 1.5 5.5 5.5   1 |   3   2 0.5   5 |   6   4 5.5   5 3.5   0   3 3.5   0 |   2   4 2.5   0 | bricklaying, construction work, tiling, carpentry, woodworking
    3   1 2.5 0.5 0.5 3.5 6.5   0 | 2.5 1.5   0   5 |   5   5   4   6   6   0 4.5 4.5   0 | 1.5 3.5   3   0 | repairing, fixing, maintenance, repairing car, diy, home repair
    2   1   4 0.5 0.5   2 4.5   0 |   1   0   0   5 |   4   6   3 5.5   6   0  10 9.5   0 |   1   0   0   0 | overhead work, changing light bulb
  4.5 1.5 4.5 1.5 3.5 7.5 5.5   0 | 4.5 2.5 0.5   5 | 5.5 2.5   4 3.5 0.5   0   3   3   0 |   2   4   3   0 | lifting, lifting boxes, lifting load, loading, unloading, manual handling, palletizing
  3.5   1   1   0   3   8   7   0 | 3.5   0   0 4.5 | 4.5   2 3.5   4   2   0   1 1.5   0 |   3   5 3.5   0 | putting down, setting down, lowering load, placing object
  3.5 2.5 3.5   1 1.5 4.5   6   0 | 3.5 3.5   1   5 |   5   3 3.5 5.5 3.5   1 5.5 5.5   0 |   0   2   1   0 | stocking shelves, shelving, order picking, warehouse work, picking orders
  2.5   1   5 0.5 0.5 2.5   4   0 | 1.5   1   0   5 |   5   4 3.5 5.5 3.5   0 4.5   5   0 |   0   1 1.5   0 | scanning items, scanning barcodes, cashier, checkout, sorting
    2   1   3 0.5 0.5   2   6 2.5 | 1.5   1   0   5 | 3.5   3   3   3   4   0 4.5   5   0 |   0   1 1.5   0 | operating machine, running a machine, machine operation, operating controls
  1.5   1 1.5 0.5 0.5   2   5   0 | 1.5   1   0   5 |   3   2 1.5   5   4   0   5   6   0 |   0   2 1.5   0 | inspecting, quality control, checking parts
  5.5   5   9   4 3.5   3   2   4 | 5.5  10   3   5 | 4.5   6 3.5   1   0   0   2   1   0 |   0   2   1   0 | pushing wheelbarrow, wheelbarrow
    2   1   4 0.5 0.5   2   5   0 | 1.5   1   0   5 |   4 5.5   3   5   8   0 6.5   7   0 |   0   1   0   0 | cutting hair, hairdressing
    3   3 8.5   0 0.5   3   2   0 |   1   0   0   5 | 6.5   5   2   4 0.5   0   5   5   0 |   0 1.5   0   0 | cranking, winding, turning crank, turning valve
  4.5   3   9   0 3.5   4   2   0 | 2.5   0   0   5 |   7 4.5   4 1.5   1   0 2.5 1.5   0 |   2   4   2   0 | pumping, pumping tire, using pump

# Gestures
# int cad per imp bnc trk bur vib | leg stp pac clm | arm tmp shp rot fin swg hgt tlt fac | rec lea thi sid
  2.5   0   9 0.5 0.5   1 1.5   0 | 0.5   0   0   5 | 7.5   8  10   3   1   0 5.5 6.5   0 |   0 0.5   5   0 | clapping, applauding, applause, clapping hands
    2   0   8   0 0.5   1 3.5   0 | 0.5   0   0   5 |   7   7 2.5   6   1   0   8   9   0 |   0   0   2   0 | waving, waving hand, waving goodbye, waving hello, greeting
    2   0   6   0 0.5   1   6   0 | 0.5   0   0   5 | 5.5 7.5   3 2.5   1   0   4 4.5   0 |   0   1   0   0 | shaking hands, handshake
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 | 4.5   2 2.5   4   1   0 6.5 5.5   0 |   0   0   2   0 | pointing
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 |   5   2 2.5   6   1   0 9.5   9   0 |   0   0   2   0 | raising hand, hand up, hands up
    2   0 7.5 0.5 0.5   1   6   0 | 0.5   0   0   5 |   6 8.5   9   3   1   0 6.5   8   0 |   0 0.5   0   0 | knocking, knocking on door
    2   0   2   0   0 1.5 4.5   0 |   1   0   0   5 | 5.5 5.5 3.5   7   5   0 5.5 6.5   1 | 0.5   0 3.5   0 | gesturing, gesticulating, hand gestures, sign language
    2   0   7   0 0.5   1 3.5   0 | 0.5   0   0   5 | 5.5 6.5 2.5   5   3   0   6   7   0 |   0   0   2   0 | beckoning, come here
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 | 5.5   2 4.5   6   1   0   8   8   6 |   0   0   0   0 | saluting
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 |   4   2 2.5 4.5 2.5   0 5.5 6.5   0 |   0   0   2   0 | thumbs up
  2.5   0   0   0 0.5   2   9   0 | 0.5   0   0   5 |   7 3.5 8.5   5   1   0   8   8   0 |   0   0   0   0 | high five, fist bump
    1   0   7   0 0.5   1   3   0 | 0.5   0   0   5 |   4   6   7   3   7   0 5.5 6.5   0 |   0 0.5   5   0 | snapping fingers, clicking fingers
    1   0 7.5   0   0 0.5 2.5   0 |   0   0   0   5 | 2.5   8   4   1   7   0   4   5   0 |   0 0.5   9   0 | tapping, tapping fingers, drumming fingers
    1   0   0   0 0.5   1   7   0 | 0.5   0   0   5 |   4   2   2 7.5   1   0 5.5 5.5   0 |   0   0   4   0 | checking watch, looking at watch, checking the time, raising wrist, raise to wake, wrist raise
  1.5   0   5   0 0.5   1   6   0 | 0.5   0   0   5 | 6.5   7   6 9.5   1   0 4.5   5   0 |   0   0   4   0 | flicking wrist, twisting wrist, shaking wrist
  0.5   0   0   0   0 0.5   2   0 | 0.5   0   0   5 | 1.5 0.5   0 1.5   0   0   5 5.5   0 |   0   0   3   0 | crossing arms, arms crossed, folding arms
    2   0   0   0 0.5 2.5   7   0 | 1.5 0.5   0   5 |   4   2   2 4.5   1   0   6 5.5   0 |   0   1   0   0 | hugging, embracing
    5 4.5   5   3   4   4   6   0 |   4   0   0   5 |   8 6.5 5.5   6   1   0   9 8.5   0 |   0   0   1   0 | cheering, celebrating
    2   0   4   0 1.5 2.5   6   0 |   1   0   0   5 |   3 3.5   2   4 1.5   0 4.5   5   3 | 0.5   0   7   0 | laughing, crying
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 | 4.5   2   2   6 0.5   0   4 3.5   0 |   0   0   2   0 | lowering hand, lowering arm, hand down, hands down, arm down
    2   1   6   0 0.5   1 4.5   0 | 0.5   0   0   5 | 5.5 2.5   2 7.5 0.5   0   6 5.5   0 |   0   0   2   0 | raising and lowering hand, raising and lowering arm, moving hand up and down, moving arm up and down
  2.5   0 1.5   1 0.5   2   9   0 | 0.5   0   0   5 |   7 4.5  10   4 0.5   0 4.5   5   0 |   0 1.5   6   0 | hitting table, banging table, pounding, slapping, hitting, banging
  1.5   0   1   0 0.5 1.5   8   0 | 0.5   0   0   5 | 6.5   4   5 4.5 0.5   0 5.5 5.5   0 |   0   0   3   0 | swipe gesture, hand swipe, arm swipe, air swipe, sweeping gesture
  1.5   0   1   0 0.5   1   8   0 | 0.5   0   0   5 | 6.5   4   5   6 0.5   0   6   6   0 |   0   0   3   0 | swipe up, swipe down, flick up, flick down, vertical swipe
  1.5   0   6   0 0.5 1.5   4   0 | 0.5   0   0   5 |   6   4   1   4 0.5   0 6.5   6   0 |   0   0   3   0 | drawing circle, circle gesture, circle, hand circles, air circle
  1.5   0 2.5   0 0.5 1.5 5.5   0 | 0.5   0   0   5 |   6   5   4   4 0.5   0 6.5   6   0 |   0   0   3   0 | drawing in air, writing in air, drawing triangle, drawing square, drawing x, drawing cross, drawing check mark, triangle gesture, square gesture
    2   0   7   0 0.5 1.5 3.5   0 | 0.5   0   0   5 | 6.5 4.5 1.5   6 0.5   0   6 5.5   0 |   0   0   2   0 | figure eight, figure of eight, infinity gesture
    2   0   1   0 0.5   2   8   0 | 0.5   0   0   5 |   6 3.5   5   3 0.5   0   6   6   0 |   0 0.5   2   0 | push gesture, hand push, pushing away, shoving, two hand push, one hand push
    2   0   1   0 0.5   2   8   0 | 0.5   0   0   5 |   6 3.5 4.5 3.5 1.5   0 5.5 5.5   0 | 0.5   0   2   0 | pull gesture, hand pull, tugging
  1.5   0   0   0 0.5   1 7.5   0 | 0.5   0   0   5 |   5 2.5   4 5.5   1   0   7   8   0 |   0   0   2   0 | halt gesture, stop gesture, stop sign
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 |   4   2 2.5   7 2.5   0 5.5 5.5   0 |   0   0   2   0 | thumbs down
  0.5   0   2   0   0 0.5 8.5   0 |   0   0   0   5 | 2.5   8   6   1   7   0   5 5.5   0 |   0 0.5   5   0 | double tap, pinching, pinch gesture
  0.5   0   2   0   0 0.5 7.5   0 |   0   0   0   5 | 2.5   4   4 1.5   7   0   5 5.5   0 |   0 0.5   5   0 | clenching fist, making fist, fist, clenching, opening hand, closing hand
  1.5   0 0.5   0 0.5   2 7.5   0 | 0.5   0   0   5 | 4.5 2.5   3 3.5   4   0   5   5   0 |   0 1.5   4   0 | grabbing, grasping, reaching for object
    2   0 1.5   0 0.5 1.5   8   0 | 0.5   0   0   5 |   7 4.5   8 5.5 0.5   0   6   6   0 |   0 0.5   1   0 | chop gesture, karate chop, hand chop
    3   2 6.5 0.5 1.5 2.5 5.5   0 |   1   0   0   5 | 7.5   6 6.5 3.5 0.5   0   8   9   0 |   0   0   1   0 | fist pump, shaking fist
  1.5   0 8.5   0   0 0.5 2.5   0 | 0.5   0   0   5 |   6 8.5   3 5.5   1   0   7   8   3 | 0.5   0   5   0 | fanning, shooing
  1.5   0   0   0 0.5   1   7   0 | 0.5   0   0   5 | 4.5   2 2.5 5.5 1.5   0   8   9   8 |   0   0   2   0 | blowing kiss, covering mouth, hand to mouth, facepalm, touching nose, finger to nose
  1.5   0   5   0   0   1 5.5   0 | 0.5   0   0   5 | 4.5 7.5 2.5   4   5   0   9 8.5   6 | 0.5   0   5   0 | scratching head, touching hair, rubbing neck
  0.5   0   0   0   0 0.5   2   0 | 0.5   0   0   5 | 1.5 0.5   0 1.5   0   0 3.5 2.5   0 |   0   0   0   0 | hands on hips, hands behind back
`;
