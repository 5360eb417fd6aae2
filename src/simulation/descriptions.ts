/**
 * How the lexicon's activities move, in the terms of movement.ts, under their main names. Lines of
 * one name are ways of doing it.
 *
 * The descriptions are model-labelled, from what each name means and from general biomechanics.
 * None was measured from a recording or adjusted to a score.
 */
export const MOVEMENT_TABLE = `
# Postures and rides
standing: forearm 5, fidget 0.03
waiting: seconds 5, pause 2, lean 0 5 -2, roll 0 20 -12, thigh 0 8 -4, forearm 8 20 5, twist 0 25 0, landing 0 0.5 0.3, fidget 0.15
waiting: seconds 4, pause 1, lean 0 4, roll -15 15, thigh 0 10, forearm 35, out -25, landing 0.4 0.4, fidget 0.1
sitting: forearm 72, out -15, lean -22, thigh 78, fidget 0.02
sitting: forearm 92, out -20, lean -12, thigh 72, fidget 0.03
lying: forearm 88, lean -90, thigh 95
lying: forearm 102, out -40, lean -88, roll 50, thigh 95
standing on bus: forearm 150, vibration 0.35
riding in car: forearm 75, lean -30, thigh 85, vibration 0.4
driving: seconds 5, forearm 105 120 100, twist 0 25 -15, lean -28, thigh 85, vibration 0.5
riding motorcycle: forearm 75, lean 15, thigh 70, vibration 1.6
plank: forearm 90, lean 82, thigh -80, fidget 0.05
wall sit: forearm 55, thigh 88, fidget 0.04
resting between sets: seconds 12, forearm 10 10 60 90 15, out 0 0 -30 -30 0, twist 0 0 40 60 10, fidget 0.25
resting between sets: forearm 70, out -20, lean 20, thigh 82, fidget 0.12
resting between sets: forearm 10, fidget 0.2
resting between sets: seconds 3.4, hips 0 3 0 3 0 3, thigh 0 15 -5 15 0, forearm 5 25 0 40 15, twist 0 20 -10 40, landing 1.5 0 1.5 0 1 0, fidget 0.4
idle hands: forearm 88, out -20, lean -10, thigh 78, fidget 0.005
floating: seconds 4, forearm 85 95, out 40, lean -85, thigh 80, fidget 0.15
sitting down: seconds 4, pause 1, hips 0 -25 -42 -42, lean 0 35 -10 -10, thigh 0 55 85 85, forearm 10 35 70 70, landing 0 0 2.5 0, fidget 0.3
bending: seconds 3.2, pause 1, hips 0 -15, lean 0 75, thigh 0 30, forearm 10 18, push 0 10, fidget 0.3

# Legs
squats: seconds 2.4, hips 0 -45, lean 0 38, thigh 0 88, forearm 15 90, reach 55
squats: seconds 2.4, hips 0 -45, lean 0 38, thigh 0 88, forearm 92 82
squats: seconds 2.4, hips 0 -45, lean 0 35, thigh 0 88, forearm 145 130, out -30
barbell squats: seconds 2.8, pause 0.3, hips 0 -45, lean 5 40, thigh 0 88, forearm 165 135, out 15, reach 10
barbell squats: seconds 2.6, pause 0.5, hips 0 -42, lean 8 38, thigh 0 85, forearm 150 118, out 30, reach 10
lunges: seconds 3, hips 0 -10 -40 -15, push 0 35 55 35, thigh 0 45 80 45, lean 5, forearm 5, landing 0 2.5 0 0
lunges: seconds 3, hips 0 -10 -40 -15, push 0 35 55 35, thigh 0 -10 -10 0, lean 5, forearm 55, out -30, landing 1.5 2.5 0 0
lunges: seconds 2.4, hips 0 -35, thigh 25 80, lean 5 10, forearm 8
deadlifts: seconds 3, pause 0.3, hips 0 -25, lean 0 65, thigh 0 45, forearm 10 0, push 0 -12, jolt 0 1
deadlifts: seconds 3, hips 0 -8, lean 0 75, thigh 0 20, forearm 12 0, push 0 -18
good mornings: seconds 3, hips 0 -5, lean 0 72, thigh 0 18, forearm 168 100, out 15, reach 12
calf raises: seconds 1.6, hips 0 9, forearm 5, landing 0.6 0
leg press: seconds 3, lean -55, thigh 125 165, forearm 55, fidget 0.05
leg extensions: seconds 2.6, lean -18, thigh 85 92, forearm 25, fidget 0.06
step aerobics: seconds 2, hips 0 14 22 10, thigh 0 60 5 25, forearm 30 70 30 70, landing 3 2 2 3
chair stands: seconds 2.6, hips 0 -18 -40 -22, lean 0 35 0 40, thigh 0 50 85 55, forearm 135 110 135 105, out -45, landing 0 0 2 0
hip abduction: seconds 2.2, thigh 0 35, lean 0 8, forearm 70, fidget 0.06
seated marching: seconds 1.5, thigh 85 115, lean -10, forearm 65, landing 0.8 0.8
side lunges: seconds 3, hips 0 -35, side 0 45, lean 0 35, thigh 0 75, forearm 135 120, out -35, landing 1 1.5
overhead squats: seconds 3, hips 0 -45, lean 0 30, thigh 0 88, forearm 178, out 25

# Jumps
jumping jacks: seconds 1.05, hips 0 11 0 11, out 10 165, reach 55, thigh 0 18, landing 5 0 5 0, jolt 3 0
rope jumping: seconds 0.48, hips 0 7, forearm 50 72, out 35, twist -15 15, landing 5 0
box jumps: seconds 1.8, pause 0.8, hips 0 -30 35 -20 0, lean 0 40 0 30 5, thigh 0 65 10 60 10, forearm 10 -40 130 70 20, reach 50, landing 0 0 0 9 0
burpees: seconds 3.6, hips 0 -55 -70 -80 -65 -50 15, lean 0 70 88 90 85 60 0, thigh 0 100 -75 -85 -70 100 0, forearm 30 10 5 -35 5 20 165, planted 0.2, lift 0 5 25 35 20 -5 35, landing 7 2 4 0 0 4 0, jolt 0 7 0 0 0 0 0
burpees: seconds 2.8, hips 0 -55 -70 -55 15, lean 0 70 85 65 0, thigh 0 100 -75 100 0, forearm 20 10 0 10 150, lift 0 0 25 0 25, landing 7 2 4 4 0, jolt 0 7 0 0 0
mountain climbers: seconds 0.8, hips 0 5 0 5, lean 85, thigh -65 30, forearm 0 6, planted 1, landing 2 0 2 0
high knees: seconds 0.68, hips 0 7 0 7, thigh 0 85, forearm 60 125, landing 5 0 5 0
trampolining: seconds 1.1, hips 0 75, forearm 15 80, out 20, reach 50
tuck jumps: seconds 0.9, hips -15 30, thigh 40 105, forearm 30 100, landing 9 0
skater jumps: seconds 1.7, hips -15 5 -15 5, side -50 50, lean 30, thigh 55 20 -10 20, forearm 70 -30, out -35 25, reach 48, landing 6 0 6 0
hopping: seconds 0.5, hips 0 9, thigh 20 10, forearm 45 60, landing 6 0, fidget 0.6

# Pushing and pulling
push ups: seconds 1.8, hips 0 -17, lean 72 88, thigh -72 -86, forearm 5 -28, out -5 -22, planted 1, reach 4
dips: seconds 2.2, hips 0 -30, lean 5 25, thigh 25, forearm 0 22, planted 1, reach 4
pull ups: seconds 2.8, hips 0 50, lean 0 -15, thigh 10 25, forearm 175 150, planted 1, reach 4
bench press: seconds 2.4, lean -90, thigh 82, forearm 178 165, out 5 15, lift 0 -38, push 0 8, reach 8
shoulder press: seconds 2.5, forearm 158 178, out 12 0, lift 0 50, push 0 -8, reach 10
shoulder press: seconds 2.5, lean -10, thigh 85, forearm 170 178, out 10 -8, lift 0 42, side 0 -15, reach 10
push press: seconds 2.2, pause 0.5, hips 0 -16 3 0 0 -5, thigh 0 35 0 0 0 12, forearm 152 150 168 178 172 155, lift 0 0 30 52 38 5, reach 10, landing 0 0 1 0 0 1
thrusters: seconds 2.6, hips 0 -45 0 0, lean 0 30 0 0, thigh 0 88 5 0, forearm 155 145 165 178, lift 0 0 10 50, reach 10
chest fly: seconds 3, lean -90, thigh 82, forearm 180, out 0 65, reach 52
chest fly: seconds 3, lean -8, thigh 85, forearm 88, out 70 -5, reach 52
lat pulldowns: seconds 2.7, lean -10 -20, thigh 85, forearm 170 150, lift 0 -55, reach 10
seated rows: seconds 2.5, lean 10 -10, thigh 85, forearm 75 90, push 0 -40, reach 10
bent over rows: seconds 2, lean 62 56, thigh 25, forearm 5 22, lift 0 30, push 0 -18, reach 8
upright rows: seconds 2.3, forearm 8 55, out -5 -55, lift 0 45, reach 12
face pulls: seconds 2.4, forearm 100 150, push 0 -40, side 0 20
shrugs: seconds 1.7, forearm 3, lift 0 8
arnold press: seconds 3, forearm 168 178, twist 0 150, lift 0 50, side 0 15 5 15, thigh 80, reach 10
incline press: seconds 2.6, lean -52, thigh 85, forearm 178 168, lift 0 -40, reach 8
seated chest press: seconds 2.6, lean -12, thigh 85, forearm 95 90, push 0 38, reach 8
cable crossovers: seconds 2.8, lean 20, forearm 60, out 75 -10, reach 52
band pull aparts: seconds 2.2, forearm 88, out 5 75, reach 55
pullovers: seconds 3.2, lean -90, thigh 82, forearm 175 262, reach 55
straight arm pulldowns: seconds 2.8, lean 25, forearm 125 10, reach 55
shoulder taps: seconds 2.2, lean 78, thigh -78, roll -8 8, forearm 0 115 0 0, out 0 -55 0 0, jolt 0 2 3 0

# Arms
bicep curls: seconds 2.6, forearm 12 145, lift 0 3
bicep curls: seconds 2.4, pause 1, forearm 5 145, twist 0 70
tricep extensions: seconds 2.6, forearm 178 285
skull crushers: seconds 2.6, lean -90, thigh 82, forearm 180 275
tricep pushdowns: seconds 2.2, lean 12, forearm 110 12
tricep kickbacks: seconds 2.2, lean 70, thigh 25, forearm 0 -80
lateral raises: seconds 2.6, out 10 85, forearm 12 25, reach 53
front raises: seconds 2.8, forearm 10 100, reach 55
reverse fly: seconds 2.5, lean 65, thigh 25, out 5 75, reach 52
arm circles: seconds 1.3, forearm 0 90 180 270, out 25, reach 55
arm circles: seconds 0.7, out 88, lift 0 10 0 -10, push 10 0 -10 0
shoulder rotation: seconds 2.6, forearm 90, out -35 55
wall slides: seconds 3.5, forearm 170 178, lift 0 35
pendulum exercise: seconds 1.4, lean 60, forearm -18 18, out 0 12 0 -12, reach 55
wrist rotation: seconds 1.4, forearm 88, twist -70 70, lean -10, thigh 80
arm cycling: seconds 1.1, forearm 85 105 95 72, push 15 0 -15 0, lift 0 8 0 -8, lean -10, thigh 80
preacher curls: seconds 3, lean 15, thigh 80, forearm 55 165
concentration curls: seconds 3, lean 40, thigh 85, forearm 3 140, out -20
dumbbell side bends: seconds 2.6, lean 0 25, lift 0 -18, side 0 8

# Whole-body lifts
kettlebell swings: seconds 1.6, hips -15 0, lean 65 0, thigh 35 0, forearm -30 95, reach 58
clean and jerk: seconds 4, pause 1.5, hips -35 0 -35 0 -12 0 0, lean 55 0 20 0 0 0 5, thigh 75 0 80 0 30 0 0, forearm 0 10 150 155 160 178 30, lift 0 20 15 15 15 65 5, jolt 4 0 7 0 0 6 0, landing 0 0 4 0 0 4 0
medicine ball slams: seconds 2.2, hips -35 -10 0 3 -25, lean 55 20 0 -5 45, thigh 70 25 0 0 55, forearm 15 70 150 175 30, reach 48, jolt 4 0 0 0 5
battle ropes: seconds 0.45, lean 25, thigh 40, hips 0 2, forearm 55 110, lift 0 8
woodchoppers: seconds 2.2, roll 40 -40, lean 0 30, hips 0 -18, thigh 5 40, forearm 140 35, out 40 -40, reach 52

# Floor
sit ups: seconds 2.8, lean -88 -10, thigh 135, forearm 240 160, out -35, reach 12
sit ups: seconds 2.8, lean -88 -10, thigh 135, forearm 105 85, push 0 15
crunches: seconds 1.9, lean -88 -60, thigh 140, forearm 235 200, out -40, reach 20
leg raised crunches: seconds 1.9, lean -88 -62, thigh 172, forearm 215 180, out -40, reach 20
leg raised crunches: seconds 1.9, lean -88 -60, thigh 170, forearm 150 135, lift 0 8
leg raised crunches: seconds 1.9, lean -88 -58, thigh 175, forearm 255 205, out -25, reach 30
crunches: seconds 1.9, lean -88 -60, thigh 140, forearm 105 115, push 0 15
bicycle crunches: seconds 1.7, lean -70 -62 -70 -62, roll -30 30, thigh 115 190, forearm 235 185, out -40, twist -25 25
russian twists: seconds 1.6, lean -40, roll -40 40, thigh 125, forearm 85, out -65 35, side -20 20
leg raises: seconds 3.2, lean -90, thigh 95 170, forearm 90, fidget 0.03
glute bridges: seconds 3, hips 0 22, lean -90 -118, thigh 140 112, forearm 90, planted 1
back extensions: seconds 3.2, lean 90 72, thigh -90 -100, forearm 90 105, reach 50
bird dog: seconds 4, lean 88, thigh 0 -85 0 0, forearm 0 0 0 90, reach 55
trunk rotation: seconds 2, roll -45 45, forearm 85, out -65 55, reach 45
hula hooping: seconds 0.65, lean -6 6, roll 0 10 0 -10, thigh 8 -8, forearm 110, out 40, fidget 0.3
v ups: seconds 2.2, lean -88 -35, thigh 95 150, forearm 262 130, reach 55
reverse crunches: seconds 2.4, hips 0 10, lean -90 -120, thigh 160 225, forearm 90, planted 1, fidget 0.04
dead bug: seconds 5, lean -90, thigh 180 180 180 105, forearm 180 262 180 180, reach 55
ab wheel: seconds 3.6, lean 75 90, thigh -5 -65, hips 0 -22, forearm 15 68, push 0 55, planted 1, reach 4
toe touches: seconds 2.8, lean 0 100, forearm 60 5, reach 55

# Machines and boats
rowing: seconds 2.4, lean 25 -5 -25 10, thigh 135 100 88 100, forearm 80 82 92 80, push 0 -55 -115 -45
ski machine: seconds 1.6, lean 5 55, hips 0 -18, thigh 5 40, forearm 150 0, reach 48
air bike: seconds 1, lean 15, thigh 30 75, forearm 78 92, push 18 -18
elliptical: seconds 1.05, hips 0 5 0 5, thigh 5 40, forearm 95 120, push 15 -15
kayaking: seconds 1.7, roll -30 30, thigh 92, forearm 85 55 140 115, push 30 -20 -10 20, lift 0 -15 20 20, twist 0 0 40 20
paddleboarding: seconds 1.6, lean 30 10, thigh 20, forearm 75 20, push 25 -25, vibration 0.2
cross country skiing: seconds 1.4, lean 25, hips 0 5 0 5, thigh -15 40, forearm 105 -25, reach 48, jolt 5 0
ice skating: seconds 1.7, lean 30, hips 0 5 0 5, thigh 10 50, forearm -30 60, out 30 -20, reach 50, vibration 0.4
propelling wheelchair: seconds 1.1, lean 0 14, thigh 85, forearm 0 35, push -15 15, jolt 3 0

# Swimming
swimming: seconds 2.5, lean 88, roll -35 35, thigh -95 -82 -95 -82 -95 -82, forearm 85 85 60 0 -70 -50 35, out 0 5 5 -20 5 50 30, twist 0 -15 0 10 50 90 30, reach 45, jolt 3 0 0 0 0 1 0, fidget 0.4
swimming: seconds 2.5, lean 88, roll -35 35, thigh -95 -82 -95 -82 -95 -82, forearm 90 85 45 -20 -85 -150 -220, out 0 0 0 -15 10 60 45, twist 0 -15 0 10 40 10 0, reach 52, jolt 3 0 0 0 0 1 0, fidget 0.4
swimming: seconds 2.2, pause 0.5, lean 88, roll -40 40, thigh -95 -82 -95 -82 -95 -82, forearm 82 45 -5 -75 -25 45, out 0 10 -20 10 55 35, twist 0 0 15 60 100 20, push 0 -5 -20 -40 -20 0, lift 0 0 0 5 25 15, reach 42, jolt 4 0 0 1 0 0, fidget 0.5
backstroke: seconds 2.8, lean -88, roll -30 30, thigh 95 82 95 82 95 82, forearm 95 155 220 275 345 430, out 5 0 5 25 75 30, twist 0 -30 -100 -120 -40 30, reach 55, jolt 0 0 0 4 0 0, fidget 0.4
backstroke: seconds 3.2, lean -88, roll -35 35, thigh 95 82 95 82 95 82, forearm 90 95 180 265 290 380, out 5 5 0 15 60 55, twist 0 0 -60 -130 -90 -10, reach 52, jolt 2 0 0 3 0 0, fidget 0.4
breaststroke: seconds 2, pause 0.3, lean 88 85 62 55 78, thigh -88 -88 -80 -35 -70, forearm 88 80 30 100 95, out 0 35 5 -35 -5, twist 0 -45 0 80 30, push 0 -5 -25 -35 -10, reach 35, fidget 0.3
breaststroke: seconds 1.7, pause 0.6, lean 88 85 65 60 80, thigh -88 -88 -75 -35 -75, forearm 85 70 15 120 95, out -5 40 15 -40 -10, twist 0 -50 -20 70 40, push 0 -10 -30 -40 -10, lift 0 0 -8 5 3, reach 42, jolt 0 0 0 3 0, fidget 0.4
breaststroke: seconds 2.2, pause 0.4, lean 70 68 55 62, thigh -75 -75 -30 -60, forearm 85 70 50 90, out -5 60 10 -40, twist 0 -60 0 50, push 0 -10 -35 -30, reach 48, fidget 0.3
butterfly stroke: seconds 1.9, lean 100 88 70 62 80, hips 0 -8 -12 -6 4, thigh -70 -100 -75 -100 -90, forearm 85 55 -20 -85 -185, out 10 25 -15 20 75, twist -20 0 10 50 0, reach 52, jolt 5 0 0 2 0, fidget 0.5
treading water: seconds 1.3, hips 0 3, thigh 30 70, forearm 75, out -15 45, twist -40 40, fidget 0.2
sidestroke: seconds 2.2, pause 0.4, lean 85, roll 85, thigh -88 -45 -75, forearm 88 20 110, push 0 -25 -20, twist 0 20 60, reach 40, fidget 0.3
dog paddle: seconds 0.9, lean 60, thigh -60 -25, forearm 90 45 60, push 15 0 -15, fidget 0.4
kickboard: seconds 0.6, lean 78, thigh -95 -75, forearm 92, fidget 0.25
swimming turn: seconds 3.5, pause 1.5, lean 88 170 250 200 90, thigh -88 30 150 100 -88, forearm 80 -70 40 90 90, out 0 10 40 0 0, twist 0 0 90 170 60, push 0 10 0 -40 -60, reach 45, landing 0 0 0 6 0, fidget 0.7
swimming turn: seconds 3.5, pause 1.5, lean 85 30 10 60 88, thigh -85 30 70 30 -88, forearm 90 100 170 100 90, out 0 0 40 20 0, twist 0 0 60 120 20, push 0 -20 -30 -50 -60, reach 45, jolt 4 0 0 3 0, landing 0 0 0 5 0, fidget 0.7

# Strokes, throws and blows
forehand: seconds 2.1, pause 1.2, roll 0 50 55 -45 -20, thigh 20, forearm 85 80 55 135 110, out 0 85 100 -55 -30, twist 0 0 20 -90 -40, reach 55, jolt 0 0 0 14 0, fidget 0.6
backhand: seconds 2.1, pause 1.2, roll 0 -55 -60 35 15, thigh 20, forearm 85 85 55 130 110, out 0 -65 -75 70 30, twist 0 -20 -30 60 30, reach 55, jolt 0 0 0 12 0, fidget 0.6
tennis serve: seconds 2.2, pause 3, lean 10 0 -12 -15 25 30 15, hips 0 0 -12 -5 10 -10 0, forearm 60 -20 -110 -160 -230 -340 -320, out 0 20 50 30 0 -35 -15, twist 0 0 20 70 -70 -60 0, reach 55, jolt 0 0 0 0 18 0 0, landing 0 0 0 0 0 4 0
playing badminton: seconds 1.1, pause 0.9, hips 0 -5 6 -8, thigh 20 5 10 45, forearm 110 190 150 45, twist 0 60 -70 -30, reach 45, jolt 0 0 12 0, landing 2 2 0 4, fidget 1
playing table tennis: seconds 1.1, lean 25, roll 20 -15, thigh 25, forearm 70 65 125, out 35 45 -25, twist 0 10 -35, reach 38, jolt 0 0 3, fidget 0.5
golf swing: seconds 2.2, pause 4, lean 32 32 32 30 10 10 20, roll 0 40 80 0 -80 -70 -20, forearm 20 30 60 20 80 90 50, out 0 55 120 -10 -120 -100 -30, twist 0 30 70 0 -80 -70 -20, reach 55, jolt 0 0 0 14 0 0 0
batting: seconds 1.4, pause 3, lean 15, roll 35 50 -30 -80 -20, thigh 20, forearm 150 150 80 130 120, out 20 45 0 -80 -20, twist 0 0 70 130 40, reach 50, jolt 0 0 16 0 0
throwing: seconds 1.7, pause 2, lean 0 -5 -10 20 12, roll 0 35 50 -35 -15, thigh 0 10 25 35 10, forearm 90 160 215 70 30, push 0 -20 -35 35 15, lift 0 20 30 15 0, twist 0 30 50 -50 -20, reach 38, jolt 0 0 0 7 0
playing frisbee: seconds 1.7, pause 3, roll 0 -40 25 10, forearm 80, out -10 -85 60 30, reach 50, jolt 0 0 7 0
bowling: seconds 2.8, pause 4, lean 5 15 40 45 20, hips 0 -3 -15 -30 -10, thigh 0 25 10 70 25, forearm 110 50 -70 50 135, reach 55, landing 0 2 2 3 0
playing darts: seconds 1.2, pause 1.5, forearm 150 160 190 100 110, lift 0 0 0 5 0, jolt 0 0 0 4 0
shooting basketball: seconds 1.6, pause 2.5, hips 0 -18 10 0 0, thigh 5 45 0 10 0, forearm 85 130 185 135 60, lift 0 5 50 50 10, landing 0 0 0 4 0, jolt 0 0 4 0 0
playing volleyball: seconds 1.3, pause 2, hips 0 -22 0 0, lean 15 35 10 10, thigh 20 60 15 15, forearm 60 45 95 70, reach 55, jolt 0 0 12 0, fidget 0.6
juggling: seconds 0.7, forearm 72 105, out 10 0 -12 0, jolt 2 0
archery: seconds 6, pause 3, forearm 20 95 95 95 95 60, out 0 -20 -70 -72 -72 -30, lift 0 30 35 35 35 15, push 0 25 -15 -16 -16 -15, jolt 0 0 0 0 4 0
jab: seconds 0.55, pause 0.4, roll 0 -25, lean 10, thigh 15, forearm 155 98, twist 0 80, push 0 28, lift 0 18, jolt 0 12, fidget 0.8
boxing: seconds 1.5, pause 0.3, hips 0 -3 0 -3 0 -4, roll 0 -25 0 15 -35 0, lean 10, thigh 15, forearm 155 98 150 150 100 145, out -10 0 -10 20 -45 -15, twist 0 80 0 0 60 0, push 0 30 0 0 20 0, lift 0 18 0 0 18 0, jolt 0 12 0 0 10 0, landing 1.5 0 1.5 0 1.5 0, fidget 1
playing catch: seconds 3, pause 1.5, forearm 85 110 90 150 200 80, push 0 20 0 -15 -25 30, lift 0 15 0 15 25 10, twist 0 30 0 20 50 -40, reach 36, jolt 0 5 0 0 0 5, fidget 0.7
dribbling basketball: seconds 0.6, lean 20, thigh 20, hips 0 -2, forearm 95 50, lift 0 -6, jolt 3 0, fidget 0.6
fencing: seconds 1.2, pause 1, hips 0 -15, thigh 35 75, forearm 95 90, push 0 70, landing 1 5, jolt 0 4, fidget 0.6
chopping wood: seconds 2.4, pause 1, lean 35 10 -5 -5 40, thigh 25 5 0 0 30, forearm 40 90 170 190 45, reach 50, jolt 0 0 0 0 20
hook punch: seconds 0.7, pause 0.5, roll 0 15 -40, thigh 15, forearm 155 105 95, out -10 45 -60, lift 0 10 20, jolt 0 0 12, fidget 0.8
uppercut: seconds 0.7, pause 0.5, hips 0 -8 2, thigh 15 30 10, forearm 155 90 160, lift 0 -5 22, push 0 0 20, jolt 0 0 10, fidget 0.8
volley: seconds 1, pause 1.2, thigh 25, forearm 105 110 95, out 0 45 5, push 0 -5 25, reach 40, jolt 0 0 12, fidget 0.6
volleyball spike: seconds 1.8, pause 3, hips 0 -30 45 40 -20, lean 10 40 -10 15 25, thigh 10 65 5 15 55, forearm 20 -50 185 110 20, reach 52, jolt 0 0 0 18 0, landing 0 3 0 0 9
volleyball set: seconds 1, pause 1.2, hips 0 -10 3, thigh 10 35 0, forearm 150 170 170, lift 10 15 45, jolt 0 4 0
chest pass: seconds 1.2, pause 1.2, forearm 105 120 88, push 0 -8 38, twist 0 0 90, jolt 4 0 3
underhand throw: seconds 1.7, pause 2, lean 5 15 10, forearm 40 -40 100, reach 55
golf putt: seconds 1.8, pause 4, lean 40, forearm 25, out 0 14 -16, reach 55, jolt 0 0 1

# Gestures
waving: seconds 0.5, forearm 165, out -15 22, twist -10 10
clapping: seconds 0.36, forearm 105, out -12 -32, jolt 0 14
shaking hands: seconds 0.35, forearm 72 84, fidget 0.2
pointing: seconds 2.4, pause 1, forearm 20 95 95, reach 52
raising hand: seconds 3, pause 1, forearm 25 172 172, lift 0 35 35
saluting: seconds 2.2, pause 1, forearm 8 138 138, out 0 -35 -35, lift 0 28 28, twist 0 50 50, jolt 1.5 1 0
knocking: seconds 0.26, forearm 140 130, jolt 0 7
beckoning: seconds 0.7, forearm 105 150
thumbs up: seconds 2, pause 1, forearm 25 105 105, push 0 12 12, jolt 0 1 0
high five: seconds 1.5, pause 2, forearm 20 170 155 70, lift 0 25 32 8, push 0 0 25 10, jolt 0 0 14 0
snapping fingers: seconds 0.7, forearm 115 105, jolt 0 4
checking watch: seconds 2.8, pause 1.5, forearm 12 95 95, out 0 -55 -55, twist 0 80 80, lift 0 10 10
flicking wrist: seconds 0.4, pause 0.9, forearm 90, twist 0 95
cheering: seconds 0.6, hips 0 4, forearm 160 178, lift 10 35, fidget 0.8
conducting: seconds 1.8, forearm 135 85 105 105, out 0 0 -30 35, reach 40
playing drums: seconds 0.33, forearm 102 85, thigh 78, jolt 0 9, fidget 0.5
playing guitar: seconds 0.45, forearm 75 98, out -45, twist -12 12, thigh 78
playing violin: seconds 1.6, forearm 125 95, out -45 5, lift 10 0
swipe gesture: seconds 1.1, pause 1, forearm 105, out 35 -35
swipe up: seconds 1.1, pause 1, forearm 70 135
drawing circle: seconds 1.3, forearm 100 120 100 80, out -20 0 20 0, reach 48
figure eight: seconds 2, forearm 100 115 100 85 100 115 100 85, out 0 28 0 -28, reach 48
push gesture: seconds 1.3, pause 1, forearm 125 98, push 0 28
chop gesture: seconds 0.8, pause 0.8, forearm 105 150 75, jolt 0 0 4
fist pump: seconds 0.7, pause 0.4, forearm 165 140, lift 15 -5, jolt 0 4
fanning: seconds 0.28, forearm 148 160, twist -15 15
hitting table: seconds 0.8, pause 1.5, forearm 90 135 88, thigh 78, jolt 0 0 20

# Hand to head
talking on phone: seconds 9, forearm 70 158 160 160 158 160, out 0 -15 -15 -15 -15 -15, twist 0 70 70 70 70 70, thigh 60, fidget 0.04
talking on phone: forearm 158, out -15, thigh 60, fidget 0.06
drinking: seconds 5, pause 1.5, forearm 88 128 152 150 118, twist 0 -10 -45 -45 -5, lift 0 8 18 18 5, thigh 78, jolt 1 0 0 0 0
eating soup: seconds 4, pause 1.5, forearm 92 85 105 138 110, out -30, twist 0 -25 15 40 20, lift 0 0 5 12 5, lean 15, thigh 80, jolt 0 0.6 0 0 0, fidget 0.15
eating chips: seconds 4, pause 3, forearm 88 85 120 152 120, twist 0 -15 30 70 30, thigh 80, fidget 0.2
eating sandwich: seconds 4, pause 4, forearm 115 150 152 125, out -25, twist 0 30 35 10, thigh 80, fidget 0.12
smoking: seconds 4, pause 5, forearm 70 155 155, twist 0 40 40
blowing nose: seconds 4.5, forearm 80 150 153 150 152, out -10 -25 -25 -25 -25, twist 0 55 55 55 55, thigh 60, shake 0.35, fidget 0.12
coughing: seconds 2.4, pause 0.7, lean 0 0 14 4 12 2, forearm 70 145 138 146 138 140, out -10 -35 -35 -35 -35 -35, thigh 60, landing 0 0 2 0 1.5 0
putting on glasses: seconds 3.4, pause 0.7, forearm 85 105 155 158 110, twist 0 30 60 60 20, lift 0 0 15 15 3, thigh 60, fidget 0.15, jolt 1 0 0 0 0
touching face: seconds 4, pause 2, forearm 80 158 160 158, twist 0 60 60 60, thigh 78, fidget 0.1
combing hair: seconds 1.2, forearm 160 185 145, out -30 -25 -10, lift 25 25 5, push 0 -15 -10, twist 0 30 10, fidget 0.3
combing hair: seconds 1, forearm 175 135, out -30 -45, lift 28 0, twist 0 35, jolt 2 0, fidget 0.5
combing hair: seconds 0.9, forearm 140 165 190, out -40, lift 20 28 22, push 5 -5 -18, twist -20 10 40, fidget 0.5
brushing teeth: seconds 6, forearm 125 140, out -40, twist 0 50, shake 3, shakeHz 4.3, fidget 0.15
washing hair: seconds 3, forearm 165 185, out -45, shake 4, shakeHz 3.3, fidget 0.5
washing face: seconds 0.7, lean 40, forearm 145 155, lift 0 7, fidget 0.4
shaving: seconds 1.1, forearm 150 138, out -25, lift 5 0, fidget 0.15
scratching: seconds 5, forearm 95 115, out -45, thigh 70, shake 1.6, shakeHz 4.5, fidget 0.1
scratching head: seconds 5, forearm 165, out -25, thigh 70, shake 1.2, shakeHz 4.5, fidget 0.1

# Hands at work
putting on jacket: seconds 6, roll 0 20 -20 0, forearm 60 140 40 -30 120 150 80, out 0 -35 60 40 10 -35 -25, twist 0 60 -40 -60 30 60 0, lift 0 20 20 0 15 10 0, fidget 0.9
taking off jacket: seconds 5, roll 0 -20 20 0, forearm 130 140 10 -35 30 90, out -35 10 30 5 -30 -20, twist 0 40 -50 -70 20 50, lift 10 15 0 5 0 5, jolt 0 0 3 3 0 0, fidget 1
folding clothes: seconds 5, lean 15, forearm 60 115 110 75 85 62, out 0 25 -35 -10 -40 15, twist 0 40 80 0 -40 10, lift 0 20 20 0 5 0, push 15 10 10 20 5 15, fidget 0.7
putting on shoes: seconds 6, lean 20 55 60 60 55, thigh 95, forearm 60 20 30 22 32, twist 0 20 -20 30 0, fidget 0.55
taking off shoes: seconds 4.5, lean 20 55 55 40, thigh 95, forearm 60 18 35 50, twist 0 25 -30 20, jolt 0 0 3 1, fidget 0.6
opening jar: seconds 0.75, forearm 100, out -45 -28, twist -12 12, thigh 50, fidget 0.25, jolt 0.6 0
opening box: seconds 3, lean 15, forearm 80 100 70 90, out -20 15 -10 -30, twist 0 50 -20 20, lift 0 10 0 5, jolt 1.5 0 1.5 0, fidget 0.4
opening door: seconds 3.5, pause 1.5, forearm 10 80 75 70, twist 0 20 65 20, push 0 20 15 -20, jolt 0 1.5 2 0, fidget 0.4
ironing: seconds 1.6, lean 15, forearm 62 72, out -30 5, push -12 14, fidget 0.15
ironing: seconds 2.4, lean 18, forearm 55 68, out -20, side -22 22, push 0 8 0 -6, fidget 0.2
dusting: seconds 0.8, lean 18, forearm 68, out -25 12, push 0 6 0 -6, fidget 0.6
wiping: seconds 0.7, lean 25, forearm 58, side -11 11, push 0 8 0 -8, fidget 0.3
cleaning windows: seconds 0.8, forearm 148, side -13 13, lift 0 10 0 -10, fidget 0.3
washing dishes: seconds 4, lean 18, forearm 70 85 65, out -25, twist 0 45 -15, shake 2, shakeHz 3, fidget 0.5
washing dishes: seconds 7, lean 18, forearm 65 70 72 90 80, out -30 -25 -30 -10 20, twist 0 10 -10 70 20, shake 1.2, shakeHz 2.4, jolt 0 0 0 0 2, fidget 0.6
washing hands: seconds 4, lean 15, forearm 72 78, out -35, twist -30 30, shake 3.5, shakeHz 3.2, fidget 0.6
scrubbing: seconds 0.4, lean 55, thigh 40, forearm 30 42, push -5 5, fidget 0.5
sweeping: seconds 1.2, lean 20, roll -10 10, forearm 45, out -30 15, reach 45, fidget 0.4
vacuuming: seconds 1.9, lean 12 22, thigh 0 20, forearm 20 55, push -15 25, fidget 0.35
digging: seconds 3.2, lean 30 50 45 20, thigh 20 40 40 15, forearm 35 25 60 75, twist 0 0 0 60, push -10 20 0 15, jolt 0 9 0 3
chopping: seconds 0.42, lean 15, forearm 86 77, jolt 0 5
slicing: seconds 0.7, lean 15, forearm 75, push -5 5, fidget 0.2
whisking: seconds 3, lean 12, forearm 72, out -30, shake 7, shakeHz 4.8
pouring: seconds 4.5, pause 1, forearm 88 95 100 95, twist 0 35 80 30, lift 0 12 15 10, jolt 1 0 0 0
shaking bottle: seconds 0.27, forearm 105 130
hammering: seconds 0.6, lean 20, forearm 82 115 125, jolt 18 0 0
sawing: seconds 0.75, lean 35, forearm 62 72, push -14 14, vibration 0.6
screwing: seconds 0.8, forearm 85, twist -35 35, fidget 0.1
jackhammering: lean 20, forearm 30, vibration 4
chest compressions: seconds 0.55, lean 55 62, hips 0 -2, thigh 15, forearm 3, jolt 0 2
fidgeting: seconds 3, forearm 85 100 80, twist 0 30 -15, out -30, thigh 78, lean -12, fidget 0.3
using mouse: seconds 1.2, pause 1, forearm 90, side 0 3 -1, push 0 1 2, thigh 78, fidget 0.03
using touchpad: seconds 0.8, pause 0.8, forearm 93 94, out -20, thigh 78, fidget 0.02
typing on tablet: seconds 1.4, forearm 96 100 97, side 0 3 -2, out -15, thigh 78, lean 5, fidget 0.12
writing: seconds 6, forearm 90, out -35 -22, thigh 80, lean 15, shake 0.25, shakeHz 5, fidget 0.08
texting: forearm 112, out -25, thigh 70, lean -12, fidget 0.06
scrolling: seconds 0.5, pause 1.8, forearm 108 110, out -25, thigh 75, lean -15, fidget 0.015
scrolling: seconds 0.9, pause 1.5, forearm 95 103, out -20, push 0 3, thigh 78, fidget 0.03
reading: seconds 1.6, pause 14, forearm 100 115 100, out -15 -20 -45, twist 0 30 70, thigh 78, lean -18, fidget 0.01
`;
